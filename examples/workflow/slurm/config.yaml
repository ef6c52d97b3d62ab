# A Snakemake 7 profile for Slurm. Add your site's --partition and --account to the sbatch line.
# With --wait, sbatch returns the job's own status, so one that runs out of time or memory fails the run.
cluster-sync: >-
  sbatch --wait --job-name=linnet-{rule} --cpus-per-task={threads} --mem={resources.mem_mb}
  --time={resources.runtime} --output=.snakemake/log/slurm-%j.out
jobs: 50
cores: 400
keep-going: true
latency-wait: 60
