//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// checkAgain measures annals check on a small program with an empty cache, and again after an edit.
func (b *bench) checkAgain() {
	releases := b.download(source.Spec{Package: ecosystem.Package{Ecosystem: ecosystem.NPM, Name: "@pulumi/aws"}}, awsBefore, awsAfter)
	dir := emptied(filepath.Join(b.dir, "program"))
	write := func(name, text string) { check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)) }
	write("Pulumi.yaml", "name: program\nruntime: nodejs\n")
	write("package.json", `{"dependencies": {"@pulumi/aws": "`+awsBefore+`"}}`)
	edit := func(acl string) {
		write("index.ts", fmt.Sprintf("import * as aws from '@pulumi/aws';\nnew aws.s3.Bucket('b', {acl: %q});\n", acl))
	}
	for _, way := range []struct {
		name  string
		flags []string
	}{
		{"through npm", []string{"--to", "npm:@pulumi/aws@" + awsAfter}},
		{"from two tarballs", []string{"--from", releases[0], "--to", releases[1]}},
	} {
		times, args := samples{}, append([]string{"check", dir}, way.flags...)
		for range b.runs {
			edit("private")
			times.add("first", timed(func() { b.afresh(args...) }))
			edit("public-read")
			times.add("again", timed(func() { b.again(args...) }))
		}
		note("`annals check` "+way.name, seconds(times.median("first")))
		relative("again, after an edit", times.median("again"), times.median("first"), 0.2, "that")
	}
	note("the user's cache", megabytes(bytesIn(b.userCache(), "")))
}
