#!/usr/bin/env bash
# Runs an array job on a private Slurm cluster of one node on loopback, in the present folder.
# Task 0 is killed once it has written a frame, and then requeued. Its output is printed.
set -euo pipefail

cluster=$PWD/cluster
mkdir -p "$cluster"/{state,spool}
export SLURM_CONF=$cluster/slurm.conf PATH=$PATH:/usr/sbin
port=$((20000 + $$ % 10000))

# The node claims the processors and the GPU that a real job asks for, twice over.
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$cluster/munge.socket,cred_expire=5
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=8 Gres=gpu:2
PartitionName=all Nodes=node Default=YES
END
touch "$cluster"/gpu{0,1}
echo "Name=gpu File=$cluster/gpu[0-1]" >"$cluster/gres.conf"

trap 'status=$?; ((status == 0)) || tail -n 20 "$cluster"/*.log >&2; scancel --me || true; kill $(jobs -p); wait' EXIT

wait_until() {
    for _ in {1..6000}; do
        "$@" && return
        sleep 0.1
    done
    echo "timed out: $*" >&2
    return 1
}
is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
has_stopped() { [[ -z $(squeue --noheader --array --format=%i | grep -x "$1" || true) ]]; }
is_done() { [[ -z $(squeue --noheader) ]]; }

mungekey --create --keyfile="$cluster/munge.key"
munged --foreground --force --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
    --pid-file="$cluster/munge.pid" --seed-file="$cluster/munge.seed" 2>"$cluster/munge.log" &
wait_until test -S "$cluster/munge.socket"
slurmctld -D 2>"$cluster/slurmctld.log" >&2 &
slurmd -D -N node 2>"$cluster/slurmd.log" >&2 &
wait_until is_idle

job=$(sbatch --parsable "$1")
wait_until test -e frames/0000.png
scancel --signal=KILL --full "${job}_0"
wait_until has_stopped "${job}_0"
scontrol requeue "${job}_0"
wait_until is_done
cat "slurm-${job}_0.out"
