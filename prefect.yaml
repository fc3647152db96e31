# Deploys the flow to a work pool. Edit the parameters, then, in this folder:
#
#   prefect work-pool create profilehouse --type process
#   prefect deploy --all
#   prefect worker start --pool profilehouse
#
# The worker needs Profilehouse installed, and runs start in this folder.
# docs/scheduling.md has more.
name: profilehouse

deployments:
  - name: refresh
    entrypoint: profilehouse.flows.refresh_warehouse
    description: Loads new pages and commits, and publishes the warehouse.
    work_pool:
      name: profilehouse
    concurrency_limit: 1
    schedules:
      - cron: "30 6 * * *"
        timezone: UTC
    # Prefect stores these as they stand, so put no password in an address.
    parameters:
      sources: [data/raw]
      warehouse: data/warehouse/profiles.duckdb
      repos: []
