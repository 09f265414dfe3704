//go:build unix

package source

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/store/cache"
)

func TestRewriteWithTheSameSizeAndTimeIsSeen(t *testing.T) {
	dir, cacheDir := t.TempDir(), t.TempDir()
	path := filepath.Join(dir, "a.tgz")
	var previous time.Time
	for _, version := range []string{"1.0.0", "1.0.1"} {
		// The clock is faked below, so wait here for the disk's to tick.
		for changed := previous; changed.Equal(previous); {
			writeFiles(t, dir, map[string]string{"a.tgz": npmTar(t, "acme", version)})
			must(t, os.Chtimes(path, time.Time{}, time.Unix(1, 0)))
			changed = changeTime(path, nil)
		}
		previous = changeTime(path, nil)
		later := func() time.Time { return previous.Add(time.Hour) }
		wantReleases(t, list(t, &folder{path: dir, cache: cache.Folder(cacheDir), now: later}), version)
	}
}
