# Add your site's account and partition in a copy of this folder: see docs/workflow.md.
executor: slurm
jobs: 100
latency-wait: 60
# A job that loses its node is submitted again.
retries: 2
