global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

# Alerts reach nobody until this names your Alertmanager. Give it a receiver that does not depend
# on Sendledger or Resend.
# alerting:
#   alertmanagers:
#     - static_configs:
#         - targets: ["alertmanager:9093"]

scrape_configs:
  # One job for each installation, with a name that starts with "sendledger".
  - job_name: sendledger
    authorization:
      # sendledger key create prometheus --scope metrics
      credentials_file: sendledger.key
    static_configs:
      # Every machine that runs `serve` or `web`. This is the name in compose.yaml.
      - targets: ["sendledger:8025"]
