# A home gets a copy of this file. DOF adds a pool limit and run monitoring, unless the copy sets its own.
telemetry:
  enabled: false

concurrency:
  runs:
    max_concurrent_runs: 4

retention:
  sensor:
    purge_after_days:
      skipped: 7

# No sign-up dialog over the first page.
nux:
  enabled: false

# Every step is still in the run history; the terminal is spared them.
python_logs:
  python_log_level: INFO
