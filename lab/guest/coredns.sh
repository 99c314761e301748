#!/bin/sh
# This CoreDNS predates the cache's `disable` option, so it reads a copy of the Corefile without those lines.
[ "$1" = -conf ] || exec /usr/libexec/coredns "$@"
corefile=$2 copy=/dev/shm/Corefile
shift 2
refresh() {
  sed '/^[[:space:]]*disable[[:space:]]/d' "$corefile" >$copy.new && mv $copy.new $copy
}
refresh
while sleep 10; do refresh; done &
exec /usr/libexec/coredns -conf $copy "$@"
