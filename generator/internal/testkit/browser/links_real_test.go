//go:build real

package browser

import (
	"os"
	"path/filepath"
	"testing"
)

// These releases have links of every kind: 6.19.0 makes one change to two hundred functions.
func TestLinksLandOnCloudflare(t *testing.T) {
	t.Parallel()
	const only = "cloudflare:index/zone:Zone"
	plain := realSite("cloudflare", "6.18.0", "6.19.0", "6.20.0")(t)
	followsLinks(t, plain, 1, 100, only, "cloudflare")
	packed := build(t, func(t testing.TB, dir string) {
		for _, folder := range []string{"cloudflare", "store"} {
			must(t, os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(plain.dir, folder))))
		}
		write(t, filepath.Join(dir, "content", "providers.yaml"), "pack: true\nproviders: [{name: cloudflare, dir: ../cloudflare}]\n")
	})
	followsLinks(t, packed, 2, 100, only, "cloudflare")
}
