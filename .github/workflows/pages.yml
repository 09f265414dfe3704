# Builds the archive and publishes it on GitHub Pages. In the repository's settings, under Pages, set the source to
# "GitHub Actions". If a provider fails, the rest is still committed and published, and the run is marked as failed.
name: Pages

on:
  push:
    branches: [main, master]
  # In a public repository, GitHub turns this workflow off after 60 days without activity, as when no provider has
  # released. Turn it on again under Actions, or with: gh workflow enable pages.yml
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

env:
  # SETTING: the git URL to install Annals from. To pin a tag, add ANNALS_REF.
  ANNALS_FROM: "."
  # The folder of this repository that holds the site.
  SITE: "."

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write # to commit the records
      pages: read # to learn the site's address
    defaults:
      run:
        working-directory: ${{ env.SITE }}
    outputs:
      uploaded: ${{ steps.upload.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.ref }} # the branch's tip, which has the records of a run that this one waited for
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26.8"
          cache: false
      - uses: actions/configure-pages@v6
        id: pages
      - uses: actions/cache/restore@v5
        with:
          path: |
            ${{ env.SITE }}/.annals/archives
            ${{ env.SITE }}/.annals/cache
            ${{ env.SITE }}/.annals/tool
          key: annals-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: annals-
      - name: Install Annals
        run: bash .ci/install-annals .annals/tool
      - name: Install OpenTofu, if a provider needs it
        run: bash .ci/install-tofu .annals/tool
      - name: Build the site
        id: build
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: |
          PATH=$PATH:$PWD/.annals/tool
          status=0
          # The records are committed, so the site needs no copy of them.
          .annals/tool/annals build --no-records --base-url "$ADDRESS" || status=$?
          if [ -f dist/.annals-files ] && [ ! -f dist/.annals-journal ]; then
            echo "finished=true" >>"$GITHUB_OUTPUT"
          fi
          exit "$status"
      - name: Commit new records
        id: commit
        if: ${{ !cancelled() }}
        run: |
          [ -d .annals/records ] || exit 0
          git add --force .annals/records
          git diff --cached --quiet && exit 0
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --quiet --message "Update the archive's records"
          git pull --quiet --rebase origin "$GITHUB_REF"
          git push --quiet origin "HEAD:$GITHUB_REF"
      - name: Keep records that could not be pushed
        if: ${{ !cancelled() && steps.commit.outcome == 'failure' }}
        uses: actions/upload-artifact@v7
        with:
          name: records
          path: ${{ env.SITE }}/.annals/records
          include-hidden-files: true
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: |
            ${{ env.SITE }}/.annals/archives
            ${{ env.SITE }}/.annals/cache
            ${{ env.SITE }}/.annals/tool
          key: annals-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-pages-artifact@v5
        id: upload
        if: ${{ !cancelled() && steps.build.outputs.finished == 'true' }}
        with:
          path: ${{ env.SITE }}/dist

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.outputs.uploaded == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
