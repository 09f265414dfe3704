# yaml-language-server: $schema=../generator/internal/input/config/providers.schema.json
title: Pulumi provider changelog
publish_records: true

# The ranges are open and `last` does the choosing, because mirrors serve different sets of versions.
# The PyPI entries are optional, so that a machine without pip still gets a site.
providers:
  - name: gcp
    npm: "@pulumi/gcp"
    versions: ">=9"
    last: 8
    # repo: https://github.com/pulumi/pulumi-gcp.git
    # upstream: https://github.com/hashicorp/terraform-provider-google-beta.git
  - name: gcp-python
    pypi: pulumi-gcp
    versions: ">=9"
    last: 4
    optional: true
  - name: alicloud
    npm: "@pulumi/alicloud"
    versions: ">=3"
    last: 4
  - name: alicloud-python
    pypi: pulumi-alicloud
    versions: ">=3"
    last: 4
    optional: true
  - name: cloudflare
    npm: "@pulumi/cloudflare"
    versions: ">=5"
    last: 6
  - name: random
    npm: "@pulumi/random"
    versions: ">=4"
    last: 15
