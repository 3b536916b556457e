name: nightly

on:
  schedule:
    - cron: "23 18 * * *" # UTC
  workflow_dispatch:
    inputs:
      time:
        description: How long to search
        default: 5h

permissions:
  contents: read

# Each night starts from the last one's store, so nights must not overlap.
concurrency:
  group: nightly

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 355
    env:
      # Without the reports themselves, so that a night that never starts cannot publish an old page.
      KEPT: |
        reports/nightly.sqlite*
        reports/failures
        reports/leads
    steps:
      - uses: actions/checkout@v6

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install
        run: pip install -e .

      - name: Restore the store and the findings
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.KEPT }}
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-

      - name: Search
        timeout-minutes: 340 # leaves the later steps time to run
        env:
          TIME: ${{ inputs.time || '5h' }}
        run: exec duipai nightly --time "$TIME"

      # A finding fails the step above, and that is when these matter most.
      - name: Keep the store and the findings
        if: always() && hashFiles('reports/nightly.sqlite') != ''
        uses: actions/cache/save@v5
        with:
          path: ${{ env.KEPT }}
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Show the summary
        if: always() && hashFiles('reports/summary.md') != ''
        run: cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"

      - name: Upload the report
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: report-${{ github.run_attempt }}
          path: reports
          retention-days: 30
