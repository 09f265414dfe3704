# yaml-language-server: $schema=providers.schema.json
title: Provider changelog

# Where the site is published. Feeds, the sitemap and 404.html need it. The Netlify and GitHub Pages builds pass
# their own address, so set it only for another host.
# base_url: https://example.org/changelog/

# Line diffs and nested properties are most of a site's size. This ships them compressed, and reading them then needs JavaScript.
pack: true

# The site holds a copy of the archive's records, so that a host which loses its cache can restore them.
publish_records: true

# theme:
#   accent: "#0a7"
#   links:
#     - title: Platform docs
#       url: https://example.org/docs/

providers:
  - name: random            # its address: /random/
    npm: "@pulumi/random"   # fetched with your own npm, so its mirrors and logins apply
    versions: ">=4"         # a range as npm or pip would write it, or a list of ranges and versions
    last: 5                 # download only the newest 5; releases already archived stay on the site
    # For notes on what each release fixes or breaks, name its repositories: URLs, or folders with clones.
    # repo: https://github.com/pulumi/pulumi-random.git
    # upstream: https://github.com/hashicorp/terraform-provider-random.git

  # - name: gcp-python
  #   pypi: pulumi-gcp      # fetched with your own pip
  #   last: 4
  #   file_diffs: 3         # line diffs for the newest 3 only; they are most of a site's size
  #   prereleases: true
  #   optional: true        # failing to reach it is only a warning

  # - name: tls
  #   terraform: hashicorp/tls   # installed by your own tofu or terraform, and run to print its schema
  #   versions: "~> 4.0"
  #   last: 3
  #   repo: https://github.com/hashicorp/terraform-provider-tls.git

  # - name: internal
  #   dir: ./releases       # tarballs, wheels, unpacked folders, or schemas named NAME-VERSION.json
