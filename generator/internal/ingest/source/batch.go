package source

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Batcher is a Source that downloads several releases at much less than the cost of one at a time.
type Batcher interface {
	// FetchBatch downloads listed releases to somewhere under the scratch folder dir, and returns the paths by version.
	// It leaves out those that it did not get whole. Fetch then gets each of them, or says why not.
	FetchBatch(ctx context.Context, releases []Offer, dir string) map[string]string
}

// FetchBatch starts npm once, which takes far longer than a small download.
func (n npmTool) FetchBatch(ctx context.Context, releases []Offer, dir string) map[string]string {
	var asked []Offer
	var versions []string
	for _, r := range releases {
		if validVersion(r.Version) == nil && fullSemver.MatchString(r.Version) && r.HeldBy == "" {
			asked, versions = append(asked, r), append(versions, r.Version)
		}
	}
	if len(asked) < 2 {
		return nil
	}
	destination, err := newDestination(dir)
	if err != nil {
		return nil
	}
	// npm stops at the first release that fails, and may leave half a file. Only a hash shows that a file is whole then.
	packErr := n.pack(ctx, destination, versions...)
	paths := map[string]string{}
	for _, r := range asked {
		name := strings.NewReplacer("@", "", "/", "-").Replace(n.name) + "-" + r.Version + ".tgz"
		path := filepath.Join(destination, name)
		if (packErr == nil || r.Integrity != "") && checkDownload(path, r) == nil {
			paths[r.Version] = path
		} else {
			_ = os.Remove(path) // if there is one
		}
	}
	return paths
}
