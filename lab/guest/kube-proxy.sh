#!/bin/sh
# The conntrack table's size belongs to the machine, so kube-proxy must not set it, whatever its configuration.
for flag; do
  shift
  case $flag in
  --config=*)
    if ! grep -q 'maxPerCore: 0$' "${flag#*=}"; then
      sed 's/maxPerCore: .*/maxPerCore: 0/' "${flag#*=}" >/tmp/config.conf
      flag=--config=/tmp/config.conf
    fi
    ;;
  esac
  set -- "$@" "$flag"
done
exec /usr/libexec/kube-proxy "$@"
