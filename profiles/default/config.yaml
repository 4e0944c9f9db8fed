# noughts takes a lock that dies with its process, so Snakemake's, which does not, is off.
nolock: true
rerun-incomplete: true
# Steps run in a pool of workers, so a job needs no process of its own.
force-use-threads: true
# A job's path says what it was made from, so Snakemake needs no records or checksums.
rerun-triggers: [mtime]
max-checksum-file-size: 0
# The default scheduler starts a solver program for every choice of jobs.
scheduler: greedy
