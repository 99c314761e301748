---
workflow:
  rules:
    # The runner is root on the clusters, so it must never get a fork's code.
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_PROJECT_ID

stages: [plan, apply]

default:
  tags: [kubernetes]
  before_script:
    - ci/install

plan:
  stage: plan
  script:
    - .venv/bin/ansible-playbook -i inventory site.yml --check --diff -e @ci/plan.yml
  # A refusal is posted too. COMMENT_TOKEN is a project access token with scope `api`.
  after_script:
    - |
      test -f review/plan.md || exit 0
      printf '\nFor commit %s.\n' "$CI_COMMIT_SHA" >> review/plan.md
      printf 'PRIVATE-TOKEN: %s\n' "$COMMENT_TOKEN" |
        curl --fail --silent --show-error --output /dev/null --header @- --data-urlencode body@review/plan.md \
          "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
  artifacts:
    when: always
    paths: [review/]

apply:
  stage: apply
  needs: [plan]
  when: manual
  allow_failure: false
  # Protect it, to say who may start this job.
  environment: kubernetes
  timeout: 24h
  script:
    - >-
      .venv/bin/ansible-playbook -i inventory site.yml --diff -e @ci/apply.yml
      -e "kubeadm_change=$CI_MERGE_REQUEST_PROJECT_URL/-/merge_requests/$CI_MERGE_REQUEST_IID"
