#!/usr/bin/env bash
# Runs a command against a real Slurm of two nodes that exists only while the command does.
# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
#
# Slurm's daemons listen on every interface, so they get a network namespace with only loopback.
# Mount and process namespaces keep this configuration private and end the daemons with the script.
set -euo pipefail

if [ "${1:-}" != --inside ]; then
    for program in slurmctld slurmd sbatch munged ip unshare; do
        command -v "$program" > /dev/null || {
            echo "$program is missing. Run: apt-get install slurmctld slurmd slurm-client munge iproute2" >&2
            exit 2
        }
    done
    [ "$(id -u)" = 0 ] || { echo "Slurm's daemons need root. Run this with sudo." >&2; exit 2; }
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    unshare --net --mount --pid --fork --kill-child --mount-proc "$0" --inside "$state" "$@"
    exit
fi

state=$2
shift 2
host=$(hostname -s)
chmod 755 "$state"
mkdir "$state/etc" "$state/controller" "$state/one" "$state/two"
ip link set lo up
# With 127.0.0.1 alone, the resolver takes the machine to have no IPv4 and Slurm cannot bind.
ip address add 127.0.0.2/8 dev lo

cat > "$state/etc/slurm.conf" << CONF
ClusterName=noughts
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/%n
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd-%n.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd-%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
JobCompType=jobcomp/filetxt
JobCompLoc=$state/jobs.log
NodeName=DEFAULT CPUs=1 RealMemory=$(awk '/MemTotal/ {print int($2 / 2200)}' /proc/meminfo)
NodeName=one NodeHostname=$host NodeAddr=127.0.0.1 Port=6821
NodeName=two NodeHostname=$host NodeAddr=127.0.0.1 Port=6822
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONF
# Snakemake's executor drops SLURM_CONF from the environment, so the file has to be in its usual place.
mount --bind "$state/etc" /etc/slurm

(umask 077 && head -c 256 /dev/urandom > "$state/munge.key")
munged --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --log-file "$state/munge.log" --seed-file "$state/munge.seed"
slurmctld
slurmd -N one
slurmd -N two
export NOUGHTS_TEST_JOB_LOG=$state/jobs.log

while [ "$SECONDS" -lt 60 ]; do
    if [ "$(sinfo --noheader --format %t 2> /dev/null)" = idle ]; then
        "$@"
        exit
    fi
    sleep 1
done
echo "Slurm did not start:" >&2
tail "$state"/slurm*.log >&2
exit 1
