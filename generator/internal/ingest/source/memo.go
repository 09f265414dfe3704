package source

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
)

// memo is what reading a folder's entry showed. It holds for as long as the entry has the same stamp.
type memo struct {
	archive.Identity
	Digest string
	Stamp  string
}

// stampOf sums up the names, sizes and times of a file or of everything in a folder. It is empty, and the entry is
// read again next time, if anything changed so lately that another write could leave the same times.
func stampOf(path string, info fs.FileInfo, now time.Time) (string, error) {
	files := []archive.FolderFile{{Info: info}}
	if info.IsDir() {
		var err error
		files, err = archive.ListFolder(path)
		if err != nil {
			return "", err
		}
	}
	var facts []byte
	for _, file := range files {
		changed := changeTime(filepath.Join(path, file.Name), file.Info)
		if now.Sub(changed) < granularity(changed) {
			return "", nil
		}
		facts = fmt.Appendln(facts, file.Name, file.Info.Size(), file.Info.ModTime().UnixNano(), changed.UnixNano())
	}
	return fmt.Sprintf("%x", sha256.Sum256(facts)), nil
}

// granularity bounds the tick of the clock that wrote t: two seconds on FAT, milliseconds where there are fractions.
func granularity(t time.Time) time.Duration {
	if t.Nanosecond() == 0 {
		return 3 * time.Second
	}
	return 30 * time.Millisecond
}
