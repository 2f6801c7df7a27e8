name: marksheet
description: Grade technical prose, annotate each violation and add a summary to the job.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: Files and folders to score, one a line.
    default: .
  fail-under:
    description: Fail if a document's adjusted grade is worse than this letter.
    default: ""
  baseline:
    description: A baseline file. Only violations that it does not record can fail.
    default: ""
  changed:
    description: Annotate only the lines changed since this git revision.
    default: ""
  sarif:
    description: Also write a SARIF report to this file.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install marksheet
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv --without-pip "$RUNNER_TEMP/marksheet"
        "$PYTHON" -m pip --python "$RUNNER_TEMP/marksheet" install --quiet \
          --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
    - name: Score
      shell: bash
      # Inputs arrive as variables, so that no value can become shell code.
      env:
        PATHS: ${{ inputs.paths }}
        FAIL_UNDER: ${{ inputs.fail-under }}
        BASELINE: ${{ inputs.baseline }}
        CHANGED: ${{ inputs.changed }}
        SARIF: ${{ inputs.sarif }}
      run: |
        bin="$RUNNER_TEMP/marksheet/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/marksheet/Scripts" # on Windows
        paths=()
        while IFS= read -r path; do [ -z "$path" ] || paths+=("$path"); done <<< "$PATHS"
        score() {
          "$bin/marksheet" score --format "$1" \
            ${FAIL_UNDER:+"--fail-under=$FAIL_UNDER"} ${BASELINE:+"--baseline=$BASELINE"} \
            ${CHANGED:+"--changed=$CHANGED"} -- "${paths[@]}"
        }
        # The last call reports any error and gives the exit code. The cache makes repeats cheap.
        score markdown >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
        [ -z "$SARIF" ] || score sarif > "$SARIF" 2> /dev/null || true
        score github
