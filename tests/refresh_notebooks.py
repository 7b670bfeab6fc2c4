"""Runs notebooks again and saves their outputs: python tests/refresh_notebooks.py [NOTEBOOK ...]

Notebooks store the reports that they show, so a change of cases or wording calls for this.
So does a change of a code cell, before it is committed.
"""

import tempfile
from copy import deepcopy
from pathlib import Path

import click
import nbformat
from nbclient import NotebookClient

from beamjudge.submission.notebooks import LESSON_STAMP, fingerprint

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(paths):
    for path in paths or sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.metadata[LESSON_STAMP] = fingerprint(cell.source)
        # A run would stamp it with this machine's Python version.
        metadata = deepcopy(notebook.metadata)
        with tempfile.TemporaryDirectory() as workspace:
            client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
            client.execute(cwd=workspace)
        notebook.metadata = metadata
        nbformat.write(notebook, path)
        click.echo(path.name)


if __name__ == "__main__":
    main()
