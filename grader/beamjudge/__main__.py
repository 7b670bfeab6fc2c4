"""The `beamjudge` command."""

import gc
import sys


def main() -> None:
    if "check" in sys.argv[1:]:
        # First of all, so that the runner starts while this process loads everything else.
        from .runner.host.hosts import warm_up

        warm_up()
    gc.disable()
    from .cli.main import main as command_line

    gc.freeze()
    gc.enable()
    try:
        command_line(prog_name="beamjudge")
    finally:
        # Spares the interpreter from collecting every case on its way out.
        gc.freeze()


if __name__ == "__main__":
    main()
