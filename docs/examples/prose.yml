name: prose
on: pull_request

permissions:
  contents: read

jobs:
  score:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # "changed" needs the history
      - uses: OWNER/marksheet@main # the repository that you got marksheet from
        with:
          paths: |
            README.md
            docs
          fail-under: B
          changed: origin/${{ github.base_ref }}
