//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/terraform"
	"github.com/annals-archive/annals/generator/internal/input/repo"
)

const (
	googleBefore, googleAfter = "6.49.2", "7.26.0"
	moduleFolders             = 50
)

// moduleResources is an invented part of a module, with N in each name.
const moduleResources = `
resource "google_storage_bucket" "bN" {
  for_each = var.buckets
  name     = each.key
  location = "EU"
  dynamic "lifecycle_rule" {
    for_each = each.value.rules
    content {
      action { type = lifecycle_rule.value.action }
      condition { age = lifecycle_rule.value.age }
    }
  }
}

resource "google_storage_bucket_iam_member" "mN" {
  for_each = google_storage_bucket.bN
  bucket   = each.value.name
  role     = "roles/storage.objectViewer"
  member   = "allUsers"
}

output "urlsN" {
  value = { for name, bucket in google_storage_bucket.bN : name => bucket.url }
}
`

// modules measures annals check on invented modules, beside `tofu validate` in each. Both get their provider from conda-forge.
func (b *bench) modules() {
	tofu := b.tofu()
	once, tenfold := writeModules(filepath.Join(b.dir, "modules"), moduleFolders), writeModules(filepath.Join(b.dir, "more-modules"), 10*moduleFolders)
	schemas := []string{b.googleSchema(googleBefore), b.googleSchema(googleAfter)}
	b.conda("terraform-provider-google", googleAfter)
	twoAtATime(moduleFolders, func(i int) { b.installGoogle(filepath.Join(once, strconv.Itoa(i)), googleAfter) })
	validating := timed(func() {
		twoAtATime(moduleFolders, func(i int) { run(tofu, "-chdir="+filepath.Join(once, strconv.Itoa(i)), "validate") })
	})
	times := samples{}
	for range b.runs {
		times.measure("check", func() { b.afresh("check", once, "--from", schemas[0], "--to", schemas[1]) })
		for _, dir := range []string{once, tenfold} {
			runtime.GC()
			times.measure(dir, func() {
				all := terraform.Scan(must(repo.Open(context.Background(), dir)).Now)
				all.Uses("hashicorp/google", all.Roots...)
			})
		}
	}
	note(fmt.Sprintf("`tofu validate` in %d folders, two at a time, once", moduleFolders), seconds(validating))
	relative("`annals check` of them, google "+googleBefore+" → "+googleAfter, times.median("check"), validating, 0.1, "that")
	note("scanning those modules", seconds(times.median(once)))
	relative("scanning ten times as many", times.median(tenfold), times.median(once), 10, "that")
}

func writeModules(dir string, count int) string {
	text := "terraform {\n  required_providers {\n    google = { source = \"registry.terraform.io/hashicorp/google\" }\n  }\n}\n\nvariable \"buckets\" {}\n"
	for n := range 10 {
		text += strings.ReplaceAll(moduleResources, "N", strconv.Itoa(n))
	}
	emptied(dir)
	for i := range count {
		check(os.WriteFile(filepath.Join(emptied(filepath.Join(dir, strconv.Itoa(i))), "main.tf"), []byte(text), 0o644))
	}
	return dir
}
