# The first process of a host's namespaces. When its input closes, every process of the host ends.
# Arguments: the host's name, its hosts file, its disk, and folders that must stay in sight.
set -eu
hostname "$1"
ip link set lo up
mount --bind "$2" /etc/hosts
mount -t tmpfs -o size=96m,mode=1777 tmpfs /mnt
for folder in "${@:4}"; do
  if [[ $folder == /tmp/* ]]; then
    mkdir -p "/mnt/${folder#/tmp/}"
    mount --rbind "$folder" "/mnt/${folder#/tmp/}"
  fi
done
mount --rbind /mnt /tmp
mount --make-rprivate /tmp
mount --bind "$3" /mnt
echo ready
cat
exit
