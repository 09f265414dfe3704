//go:build real

package archive

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
)

// unpackedByPython returns a folder with an archive's files, as an independent reader sees them.
func unpackedByPython(t *testing.T, module, path string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "unpacked")
	if output, err := exec.Command("python3", "-m", module, "-e", path, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return dir
}

func TestRealArchivesEqualTheirUnpackedFolders(t *testing.T) {
	for module, path := range map[string]string{
		"tarfile": realpkg.NPM(t, "@pulumi/random", "4.18.2"),
		"zipfile": realpkg.Wheel(t, "pulumi-random", "4.18.2"),
	} {
		packed, unpacked := open(t, path, nil), open(t, unpackedByPython(t, module, path), nil)
		sameContent := func(a, b File) bool { return a.Path == b.Path && a.Data == b.Data }
		if !slices.EqualFunc(packed.Files, unpacked.Files, sameContent) {
			t.Errorf("%s has %s\nits folder has %s", path, paths(packed), paths(unpacked))
		}
		if packed.Version != "4.18.2" || packed.Built.IsZero() != (packed.Kind == ecosystem.NPM) {
			t.Errorf("%s: version %q, built %v", path, packed.Version, packed.Built)
		}
	}
}

func TestLargestRealReleaseIsWithinTheLimits(t *testing.T) {
	if tree := open(t, realpkg.NPM(t, "@pulumi/azure-native", "1.104.0"), nil); len(tree.Files) < 60_000 {
		t.Errorf("got %d files", len(tree.Files))
	}
}

func BenchmarkGCP(b *testing.B) {
	for form, pair := range map[string][2]string{
		"tarball": {realpkg.NPM(b, "@pulumi/gcp", "9.35.1"), realpkg.NPM(b, "@pulumi/gcp", "9.36.0")},
		"wheel":   {realpkg.Wheel(b, "pulumi-gcp", "9.35.1"), realpkg.Wheel(b, "pulumi-gcp", "9.36.0")},
	} {
		for name, like := range map[string]*Tree{"open": nil, "open-like": open(b, pair[0], nil)} {
			b.Run(form+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					open(b, pair[1], like)
				}
			})
		}
		b.Run(form+"/identify", func(b *testing.B) {
			for b.Loop() {
				_, err := Identify(pair[1])
				must(b, err)
			}
		})
	}
}
