# Prometheus rules, for a scrape job named xobot. Name this file under rule_files.
groups:
  - name: xobot
    rules:
      - alert: XobotFailing
        expr: up{job="xobot"} == 0 or xobot_healthy == 0
        for: 2m
      - alert: XobotPlatformOffline
        expr: xobot_platform_online == 0
        for: 5m
      # The wait covers the first backup of a new install, or after a long stop, and one retry of it.
      - alert: XobotBackupLate
        expr: time() - xobot_backup_timestamp_seconds > 2 * 86400
        for: 30m
