#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
umask 022
root=${AUTOGRADER_ROOT:-/autograder}

is_suitable='
import ensurepip, sys
sys.exit(sys.version_info < (3, 11) or sys.version_info.releaselevel != "final")'

# Submissions run as `nobody`, so this must be a system Python, not one under /root.
find_python() {
    for python in /usr/bin/python3 /usr/bin/python3.?? /usr/local/bin/python3; do
        if "$python" -c "$is_suitable" 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

if ! find_python >/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y python3-venv libseccomp2
fi
if ! find_python >/dev/null; then
    # Ubuntu 22.04's own python3 is 3.10, and its python3.11 is a release candidate.
    apt-get install -y software-properties-common
    add-apt-repository -y ppa:deadsnakes/ppa
    apt-get update
    apt-get install -y python3.12-venv
fi

if ! python=$(find_python); then
    echo "No released Python 3.11 or later could be installed. Choose a newer base image." >&2
    exit 1
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --no-cache-dir "$root"/source/beamjudge-*.whl \
    -r "$root/source/requirements.txt"
chmod 700 "$root/source"
