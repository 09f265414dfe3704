//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/input/program"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

const awsBefore, awsAfter = "6.83.4", "7.48.0"

// programs measures annals check on the TypeScript in a clone of pulumi/examples, beside the compiler.
func (b *bench) programs(clone string) {
	releases := b.download(source.Spec{Package: ecosystem.Package{Ecosystem: ecosystem.NPM, Name: "@pulumi/aws"}}, awsBefore, awsAfter)
	project := filepath.Join(b.dir, "compiler")
	once := emptied(filepath.Join(project, "source"))
	files, bytes := copyTypeScript(clone, once)
	tsc := installCompiler(project)
	times := samples{}
	var checkPeak, tscPeak int64
	for range b.runs {
		times.measure("check", func() {
			checkPeak = max(checkPeak, b.afresh("check", once, "--from", releases[0], "--to", releases[1]))
		})

		// tsc exits 2 for the errors that it finds. After one of syntax, TS1xxx, it would check no types.
		const compile = `"$1" --project "$2" >"$2/errors"; [ $? -le 2 ] && grep -q 'error TS2' "$2/errors"`
		times.measure("tsc", func() { tscPeak = max(tscPeak, run("sh", "-c", compile, "sh", tsc, project)) })
	}
	note(fmt.Sprintf("`tsc --noEmit` of %d files, %s, with aws %s", files, megabytes(bytes), awsAfter),
		seconds(times.median("tsc"))+", "+megabytes(tscPeak))
	relative("`annals check` of them, aws "+awsBefore+" → "+awsAfter, times.median("check"), times.median("tsc"), 0.5, "`tsc`")
	note("processor time of the two", times.processorTimes("tsc", "check"))
	size("its peak memory", checkPeak, tscPeak/2)
	b.scanning(clone, once, releases[0])
}

// scanning measures the part of a check that grows with the source. It runs in this process, since reading the two
// releases would drown it.
func (b *bench) scanning(clone, once, release string) {
	tenfold := emptied(filepath.Join(b.dir, "tenfold"))
	for i := range 10 {
		copyTypeScript(clone, filepath.Join(tenfold, strconv.Itoa(i)))
	}
	aws := extract.NewReader().Read(must(archive.Open(context.Background(), release, archive.Options{})))
	times := samples{}
	for range b.runs {
		for _, dir := range []string{once, tenfold} {
			runtime.GC()
			times.measure(dir, func() {
				program.Scan(must(repo.Open(context.Background(), dir)).Now).Uses(ecosystem.TypeScript, "@pulumi/aws", aws, aws)
			})
		}
	}
	note("scanning those files", seconds(times.median(once)))
	relative("scanning ten copies of them", times.median(tenfold), times.median(once), 10, "one")
	note("processor time of the two", times.processorTimes(once, tenfold))
}

// measure adds the time that work takes, and apart from that the processor's, which other work on the machine disturbs less.
func (s samples) measure(name string, work func()) {
	before := processorTime()
	s.add(name, timed(work))
	s.add(name+" processor", processorTime()-before)
}

func (s samples) processorTimes(first, second string) string {
	a, b := s.median(first+" processor"), s.median(second+" processor")
	return fmt.Sprintf("%s and %s, %.2f ×", seconds(a), seconds(b), b/a)
}

// processorTime returns the seconds that this process and its finished children have used.
func processorTime() (total float64) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		check(syscall.Getrusage(who, &usage))
		total += float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
	}
	return total
}

func copyTypeScript(from, to string) (files int, bytes int64) {
	for name, info := range survey(from) {
		if strings.HasSuffix(name, ".ts") && !strings.Contains(name, "node_modules/") && info.Mode().IsRegular() {
			check(os.MkdirAll(filepath.Dir(filepath.Join(to, name)), 0o755))
			check(os.WriteFile(filepath.Join(to, name), must(os.ReadFile(filepath.Join(from, name))), 0o644))
			files, bytes = files+1, bytes+info.Size()
		}
	}
	return files, bytes
}

// installCompiler sets up a project with the newer SDK, and returns the path of tsc. skipLibCheck favours the compiler.
func installCompiler(project string) string {
	tsc := filepath.Join(project, "node_modules", ".bin", "tsc")
	if _, err := os.Stat(tsc); err != nil {
		run("npm", "install", "--ignore-scripts", "--prefix", project, "typescript@5", "@types/node@20", "@pulumi/aws@"+awsAfter)
	}
	settings := map[string]any{"include": []string{"source"}, "compilerOptions": map[string]any{
		"noEmit": true, "strict": true, "skipLibCheck": true, "target": "es2022", "module": "commonjs", "moduleResolution": "node",
	}}
	check(os.WriteFile(filepath.Join(project, "tsconfig.json"), must(json.Marshal(settings)), 0o644))
	return tsc
}
