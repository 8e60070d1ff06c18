#!/bin/busybox sh
# The image's initramfs: lays out a container-like root, and hands over to the supervisor.
set -e
/bin/busybox --install -s /bin
mkdir -p /dev /proc /sys /cgroup /disk /task
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sysfs /sys
for module in /modules/*; do insmod "$module"; done
until [ -b /dev/sda ]; do sleep 0.1; done
echo 64 >/sys/block/sda/queue/read_ahead_kb
mount -t ext4 -o noatime /dev/sda /disk

# With an overlay, what a task has changed is simply the upper folder.
mount -t overlay -o lowerdir=/disk/debian,upperdir=/disk/changes,workdir=/disk/work overlay /task
# All of /sys would double the time that a walk from / takes. This part is what lscpu reads.
cpu=sys/devices/system/cpu
mount -t tmpfs -o mode=555 tmpfs /task/sys
mkdir -p "/task/$cpu"
mount -o bind "/$cpu" "/task/$cpu"
mount -t tmpfs -o mode=755,size=16m tmpfs /task/dev
cd /task/dev
for device in null zero full random urandom tty; do cp -a "/dev/$device" .; done
mkdir -m 1777 pts shm
mount -t devpts -o ptmxmode=666,gid=5,mode=620 devpts pts
ln -s pts/ptmx ptmx
ln -s /proc/self/fd fd
ln -s fd/0 stdin
ln -s fd/1 stdout
ln -s fd/2 stderr

# A fork bomb meets this limit well before it has used up the memory.
mount -t cgroup2 cgroup /cgroup
echo +pids >/cgroup/cgroup.subtree_control
mkdir /cgroup/task
echo 200 >/cgroup/task/pids.max
echo $$ >/cgroup/task/cgroup.procs

echo 0 >/proc/sys/kernel/printk
hostname benchtop
ip link set lo up
# Whatever stays in memory is part of the snapshot.
supervisor=$(cat /supervisor.py)
rm -r /modules /supervisor.py /bin/busybox
exec 3</disk/changes 4</disk/debian 5</proc/uptime 6>/dev/urandom 7</cgroup/task/pids.events
exec </dev/ttyS1 >/dev/ttyS1
exec -a chroot /proc/self/exe /task /usr/bin/python3 -I -S -B -X utf8 -c "$supervisor"
