telemetry:
  enabled: false

concurrency:
  runs:
    max_concurrent_runs: 4

retention:
  sensor:
    purge_after_days:
      skipped: 7
