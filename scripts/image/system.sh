#!/bin/bash
# Builds the parts of the Linux image in the current folder, from Debian's packages:
# disk.img, kernel, initramfs, bios.bin, vgabios.bin and notices/. With --sources, notices/ gets their source code too.
#
# It must be root, but root of a user namespace or of a container is enough: it mounts nothing and makes no device.
# apt works on lists and a cache of its own, and the packages' scripts run in a chroot,
# so the machine's own packages, users and processes are left alone.
set -euo pipefail
umask 022
export LC_ALL=C DEBIAN_FRONTEND=noninteractive

INSTALLED=('?essential' usr-is-merged apt mawk mount tzdata procps python3 tree zip unzip curl wget less xz-utils bzip2)
# The machine has no network. These are what `apt install` can find, in a repository on its disk.
INSTALLABLE=(sudo bc file gawk jq lsof psmisc)
MODULES=(crc32c_generic crct10dif_generic crc64_rocksoft_generic ata_piix sd_mod ext4 overlay)

scripts=$(dirname "$0")
results=$PWD
work=$results/system
root=$work/disk/debian

# Outside a user namespace, whoever started the build could not remove what belongs to the image's other users.
mkdir "$work"
trap 'rm -rf "$work"' EXIT
cd "$work"

debian() {
  local tool=$1
  shift
  "$tool" -q -o APT::Architecture=i386 -o APT::Architectures=i386 -o APT::Install-Recommends=false \
    -o APT::Sandbox::User=root -o Dir::Cache="$work/apt" -o Dir::State="$work/apt" \
    -o Dir::State::status="$work/apt/status" -c "$work/apt/no-hooks.conf" "$@"
}

# download FOLDER PACKAGE...: the packages, and what they need that is not yet installed.
download() {
  mkdir -p "$1/partial"
  debian apt-get install --download-only --yes -t bookworm -o Dir::Cache::archives="$1" "${@:2}"
  rm -r "$1/partial" "$1/lock"
}

unpack() { dpkg-deb --fsys-tarfile "$1" | tar -x --keep-directory-symlink -C "$2"; }

inside() { env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$(command -v chroot)" "$root" "$@"; }

find_packages() {
  mkdir -p apt/lists/partial
  touch apt/status
  printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >apt/no-hooks.conf
  # A source that has nothing to do with Debian may fail without harm.
  debian apt-get update || true
  kernel=$(debian apt-cache -t bookworm depends linux-image-686 | awk '/Depends/ { print $2 }') || true
  if [ -z "$kernel" ]; then
    echo "This machine's apt sources do not offer Debian 12 (bookworm) for i386, or cannot be reached." >&2
    exit 1
  fi
}

install_system() {
  download "$root/debs" "${INSTALLED[@]}"
  for folder in bin sbin lib; do
    mkdir -p "$root/usr/$folder"
    ln -s "usr/$folder" "$root/$folder"
  done
  for deb in "$root"/debs/*.deb; do unpack "$deb" "$root"; done
  if ! inside true; then
    echo 'This machine cannot run 32-bit x86 programs in a chroot. On Arm, install qemu-user-static.' >&2
    exit 1
  fi
  # A plain file will do for the packages' scripts, which discard output there.
  install -m 666 /dev/null "$root/dev/null"
  ln -s mawk "$root/usr/bin/awk"
  printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/'{doc,info,locale,man}'/*' \
    'path-include=/usr/share/doc/*/copyright' >"$root/etc/dpkg/dpkg.cfg.d/small"
  inside sh -ec '
    dpkg --force-depends --install /debs/base-passwd_*.deb /debs/base-files_*.deb
    rm /usr/bin/awk
    dpkg --force-depends --install /debs/mawk_*.deb /debs/libc6_*.deb
    dpkg --force-depends --unpack /debs/*.deb
    dpkg --configure --pending'
  mv "$root/debs" debs
  rm -rf "$root"/usr/share/{info,locale,man}/*
  find "$root/usr/share/doc" -type f ! -name copyright -delete
  find "$root/usr/share/doc" -xtype l -delete
}

add_repository() {
  cp "$root/var/lib/dpkg/status" apt/status
  download "$root/srv/apt" "${INSTALLABLE[@]}"
  for deb in "$root"/srv/apt/*.deb; do
    dpkg-deb --field "$deb"
    printf 'Filename: ./%s\nSize: %s\nSHA256: %.64s\n\n' "${deb##*/}" "$(stat -c %s "$deb")" "$(sha256sum <"$deb")"
  done >"$root/srv/apt/Packages"
  echo 'deb [trusted=yes] file:/srv/apt ./' >"$root/etc/apt/sources.list"
  inside apt-get -q update
}

configure() {
  echo benchtop >"$root/etc/hostname"
  echo '127.0.0.1 localhost benchtop' >"$root/etc/hosts"
  # On a terminal, ls would print columns and quote names. Agents get what a pipe gets.
  echo "alias ls='ls -1N'" >>"$root/etc/bash.bashrc"
  rm "$root/dev/null"
  mkdir disk/changes disk/work
  mke2fs -q -t ext4 -b 4096 -m 0 -O ^has_journal,^metadata_csum -E lazy_itable_init=0 -d disk disk.img 512M
}

# add_module NAME: copies a kernel module after those it needs, numbered in loading order.
add_module() {
  local file
  file=$(find boot/lib/modules -name "${1//[-_]/[-_]}.ko")
  if compgen -G "initrd/modules/*-${file##*/}" >/dev/null; then return; fi
  for needed in $(grep -az '^depends=' "$file" | tr ',\0' '  ' | cut -d= -f2); do add_module "$needed"; done
  cp "$file" "initrd/modules/$((++loaded))-${file##*/}"
}

build_boot_files() {
  mkdir -p boot initrd/{bin,modules}
  (cd boot && debian apt-get download -t bookworm "$kernel" busybox-static seabios)
  for deb in boot/*.deb; do unpack "$deb" boot; done
  cp boot/boot/vmlinuz-* kernel
  cp boot/usr/share/seabios/bios.bin bios.bin
  cp boot/usr/share/seabios/vgabios-stdvga.bin vgabios.bin
  loaded=10
  for module in "${MODULES[@]}"; do add_module "$module"; done
  cp boot/bin/busybox initrd/bin/
  cp "$scripts/supervisor.py" initrd/
  install "$scripts/init.sh" initrd/init
  (cd initrd && find . | bin/busybox cpio -o -H newc) >initramfs
}

record_packages() {
  mkdir -p notices/licences installable
  local debs=(debs/*.deb boot/*.deb "$root"/srv/apt/*.deb)
  printf 'package\tversion\tsource\tsource version\tsha256\n' >notices/packages.tsv
  for deb in "${debs[@]}"; do
    dpkg-deb --show --showformat '${Package}\t${Version}\t${source:Package}\t${source:Version}\t' "$deb"
    sha256sum <"$deb" | cut -c-64
  done | sort >>notices/packages.tsv
  # Built-Using names the other sources that went into a package. The signed kernel names Linux itself only there.
  for deb in "${debs[@]}"; do
    dpkg-deb --show --showformat '${source:Package} (= ${source:Version}),${Built-Using}\n' "$deb"
  done | tr , '\n' | tr -d ' ()' | grep . | sort -u >source-packages
  awk -F= -v OFS='\t' 'BEGIN { print "source", "version", "address" }
    { print $1, $2, "https://snapshot.debian.org/package/" $1 "/" $2 "/" }' source-packages >notices/sources.tsv
  for deb in "$root"/srv/apt/*.deb; do unpack "$deb" installable; done
  for file in {"$root",boot,installable}/usr/share/doc/*/copyright; do
    cp "$file" "notices/licences/$(basename "$(dirname "$file")").txt"
  done
  cp -rL "$root/usr/share/common-licenses" notices/licences/
}

download_sources() {
  mkdir notices/sources
  debian apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >apt/sources.list
  local from=(-o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=-) wanted
  mapfile -t wanted <source-packages
  debian apt-get "${from[@]}" update
  (cd notices/sources && debian apt-get "${from[@]}" source --download-only --only-source "${wanted[@]}")
}

find_packages
install_system
add_repository
configure
build_boot_files
record_packages
if [ "${1-}" = --sources ]; then download_sources; fi
mv disk.img kernel initramfs bios.bin vgabios.bin notices "$results"
