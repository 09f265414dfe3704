package browser

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

// invented is the site that most tests read:
//
//	acme   a small provider with a varied history, from npm
//	snake  another, from wheels
//	evil   markup wherever a package can put text
//	vast   a release of 5,000 changes, whose line diffs take several pages
var invented = shared(func(t testing.TB, dir string) {
	configure(t, dir, "acme", "snake", "evil", "vast")
	write(t, filepath.Join(dir, "content", "upgrading.md"), "# Upgrade guide\n\nDrain the aqueduct first.\n\n| Step | Who |\n| --- | --- |\n| one | you |\n")
	write(t, filepath.Join(dir, "content", "acme", "2.0.0.md"), "Mind the portcullis.\n")
	for i, version := range acme.versions {
		publish(t, dir, "acme", version, acme.spec(i))
	}
	for i, version := range []string{"0.1.0", "0.2.0"} {
		sdktest.WriteWheel(t, filepath.Join(dir, "snake", "pulumi_snake-"+version+"-py3-none-any.whl"), sdktest.Python(t, asOf(snake, i), version))
	}
	for i, version := range []string{"1.0.0", "1.1.0"} {
		publish(t, dir, "evil", version, strings.ReplaceAll(asOf(evil, i), "HOSTILE", toJSON(hostile)), func(files map[string]string) {
			files[hostileFile] = strings.Repeat(hostile+"\n", i+1)
		})
		publish(t, dir, "vast", version, vast(i))
	}
})

// asOf returns a description as it is in the nth release. A line that ends in "#02" is in releases 0 and 2 alone.
func asOf(spec string, n int) string {
	return strings.Join(slices.DeleteFunc(strings.Split(spec, "\n"), func(line string) bool {
		_, releases, limited := strings.Cut(line, " #")
		return limited && !strings.Contains(releases, fmt.Sprint(n))
	}), "\n")
}

var acme, knots = readHistory("acme"), readHistory("knots")

const (
	bucket   = "acme:storage/bucket:Bucket"
	password = "acme:index/password:Password"
)

const snake = `
name: snake
resources:
  snake:pit/adder:Adder:
    inputProperties:
      length: integer
      fangCount: integer #1
`

const (
	hostile     = "</script><img src=x onerror=alert(1)><b id=hostile><!--bulk /-->\"'`&amp; ![x](https://example.invalid/x.png)"
	hostileFile = `<b id=hostile>"a" & 100%.txt`
)

const evil = `
name: evil
resources:
  evil:index/trap:Trap:
    description: HOSTILE
    inputProperties:
      bait: string #0
      bait: {type: string, description: HOSTILE, deprecationMessage: HOSTILE} #1
      aNameSoLongThatNoTelephoneCouldShowItOnOneLineUnlessItIsBrokenSomewhereAlongTheWay: string #1
      mode: "#/types/evil:index/Mode:Mode"
types:
  evil:index/Mode:Mode:
    type: string
    enum:
      - {name: Plain, value: plain}
      - {name: Other, value: HOSTILE} #1
`

// vast has 100 resources. Its second release adds 40 properties to each, and rewords the docs of 10.
func vast(release int) string {
	var spec strings.Builder
	spec.WriteString("name: vast\nresources:\n")
	for r := range 100 {
		fmt.Fprintf(&spec, "  vast:m%d/thing%02[2]d:Thing%02[2]d:\n    inputProperties:\n", r/10, r)
		for p := range 10 {
			fmt.Fprintf(&spec, "      old%d: {type: string, description: Wording %d.}\n", p, release)
		}
		for p := range 40 * release {
			fmt.Fprintf(&spec, "      new%02d: {type: string, description: One more setting.}\n", p)
		}
	}
	return spec.String()
}
