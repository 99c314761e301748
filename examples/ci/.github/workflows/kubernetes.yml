---
name: Kubernetes

"on": pull_request

permissions:
  contents: read

jobs:
  plan:
    # The runner is root on the clusters, so it must never get a fork's code.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: [self-hosted, kubernetes]
    steps:
      - uses: actions/checkout@v4
      - run: ci/install
      - run: .venv/bin/ansible-playbook -i inventory site.yml --check --diff -e @ci/plan.yml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: plan
          path: review/
          if-no-files-found: error
          overwrite: true

  # A refusal is posted too.
  comment:
    needs: plan
    if: ${{ !cancelled() && needs.plan.result != 'skipped' }}
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: plan
          path: review/
      - run: |
          printf '\nFor commit %s.\n' "$COMMIT" >> review/plan.md
          gh pr comment "$NUMBER" --body-file review/plan.md
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMIT: ${{ github.event.pull_request.head.sha }}

  apply:
    needs: [plan, comment]
    # Give it required reviewers. Without them, nothing waits for an approval.
    environment: kubernetes
    runs-on: [self-hosted, kubernetes]
    timeout-minutes: 1440
    steps:
      - uses: actions/checkout@v4
      - run: ci/install
      - uses: actions/download-artifact@v4
        with:
          name: plan
          path: review/
      - run: .venv/bin/ansible-playbook -i inventory site.yml --diff -e @ci/apply.yml -e "kubeadm_change=$PULL_REQUEST"
        env:
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
