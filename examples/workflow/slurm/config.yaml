# A profile for Slurm. It needs the plugin in ../requirements.txt.
executor: slurm
jobs: 50
keep-going: true
latency-wait: 60
# Where your site has no defaults for them:
# default-resources:
#   slurm_partition: short
#   slurm_account: my-project
