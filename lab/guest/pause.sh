#!/bin/sh
# kubeadm's upgrade check runs `pause -v` and expects it to end.
[ "$1" = -v ] && exit 0
trap 'exit 0' INT TERM
while :; do
  sleep 86400 &
  wait
done
