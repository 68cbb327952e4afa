# Sourced by .ci/run. Installs what the machine lacks: PostgreSQL, Chromium and, into .ci/tools,
# the programs that check the chart, the compose file, the alert rules and the completion scripts.
tools=$PWD/.ci/tools
as_root=()
[[ $EUID == 0 ]] || as_root=(sudo)

if ! command -v helm >/dev/null || ! command -v docker-compose >/dev/null || ! command -v zsh >/dev/null; then
  rm -rf "$tools/conda"
  micromamba create --yes --quiet --prefix "$tools/conda" --channel conda-forge kubernetes-helm docker-compose zsh
fi

# Unpacked rather than installed, which would start a Prometheus server.
if ! command -v promtool >/dev/null; then
  mkdir -p "$tools/debian"
  (
    cd "$tools"
    apt-get download -qq prometheus 2>/dev/null || { apt-get update -qq && apt-get download -qq prometheus; }
    dpkg-deb --extract prometheus_*.deb debian
    rm prometheus_*.deb
  )
fi

# The tests start a server of their own from these programs.
if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends postgresql
fi

# For the console's test.
if ! command -v chromium >/dev/null || ! command -v chromedriver >/dev/null; then
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install --yes -qq --no-install-recommends chromium chromium-driver fonts-dejavu-core
fi
