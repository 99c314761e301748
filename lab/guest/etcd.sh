#!/bin/sh
# etcd 3.5 under a 3.6 tag: respell the flags that kubeadm writes for 3.6.
for flag; do
  shift
  case $flag in
  --feature-gates=InitialCorruptCheck=true) flag=--experimental-initial-corrupt-check=true ;;
  --watch-progress-notify-interval=*) flag=--experimental-${flag#--} ;;
  esac
  set -- "$@" "$flag"
done
exec /usr/libexec/etcd "$@"
