// Package upstream reads what a provider's git repositories say of its releases: its own, and that of the Terraform
// provider that it bridges.
//
// Versions go in. For each release comes a record.Tag, and for each step between two a record.Span with its notes.
// What a repository does not tell is a gap with a reason, never a guess.
//
// It runs the git on the PATH, so that the user's logins apply. A folder is only read, and a URL is kept as a bare
// clone without files. Nothing is checked out, no hook runs, git never prompts, and no other address is fetched.
package upstream

import (
	"context"
	"fmt"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Version is that of this reader. Raise it to have the stored spans read again.
const Version = 3

// Reader reads the repositories of one provider. It is for one goroutine.
type Reader struct {
	// Repo is the provider's repository, and Upstream that of the Terraform provider, if there is one.
	Repo, Upstream Location
	// Origin stands for the two locations in what is read, so that it is known when they are others.
	Origin string
	// Package is the provider's Pulumi package, such as "gcp". It is empty where unknown.
	Package string
	// Terraform says that Repo is a Terraform provider's own. Package is then its type, such as "google-beta".
	Terraform bool
	// CacheDir holds the clones of URLs.
	CacheDir string
	// Warn is told of a tag that has moved.
	Warn func(message string)

	own, bridged *repository     // opened when first needed
	moved        map[string]bool // the versions whose tags were found to have moved
}

// Close ends the git processes.
func (r *Reader) Close() {
	for _, repo := range []*repository{r.own, r.bridged} {
		if repo != nil {
			repo.close()
		}
	}
}

// DropDamagedClones deletes each clone that failed and that git finds fault with. If it did, it reports true, and the
// reader starts afresh.
func (r *Reader) DropDamagedClones(ctx context.Context) (dropped bool) {
	for _, repo := range []*repository{r.own, r.bridged} {
		if repo != nil && repo.err != nil && repo.clone != nil && repo.clone.dropIfDamaged(ctx) {
			dropped = true
		}
	}
	if dropped {
		r.Close()
		r.own, r.bridged = nil, nil
	}
	return dropped
}

func (r *Reader) ownRepository(ctx context.Context) *repository {
	if r.own == nil {
		r.own, r.moved = open(ctx, r.Repo, r.CacheDir), map[string]bool{}
	}
	return r.own
}

func (r *Reader) upstreamRepository(ctx context.Context) *repository {
	if r.bridged == nil {
		r.bridged = open(ctx, r.Upstream, r.CacheDir)
	}
	return r.bridged
}

// ownError returns the failure of the provider's repository, without which nothing can be said.
func (r *Reader) ownError() error {
	if r.own.err != nil {
		return fmt.Errorf("repo %s: %w", r.Repo, r.own.err)
	}
	return nil
}

// UpstreamError returns why the upstream repository could not be read, if so. What was asked of it is then a gap.
func (r *Reader) UpstreamError() error {
	if r.bridged != nil && r.bridged.err != nil {
		return fmt.Errorf("upstream %s: %w", r.Upstream, r.bridged.err)
	}
	return nil
}

// The reasons for gaps that are not a matter of what the repositories hold.
const (
	NoUpstream     = "no upstream repository is configured"
	UnreadUpstream = "the upstream repository could not be read"
)

// WorthAWarning is false for the gaps that come of how the user set things up. Many clones leave out a file as large
// as a schema.
func WorthAWarning(g record.NoteGap) bool {
	lacksSchema := g.Part == record.SchemaPart && strings.HasSuffix(g.Reason, errLacking.Error())
	return !lacksSchema && g.Reason != NoUpstream && g.Reason != UnreadUpstream
}

func gap(part record.NotePart, format string, args ...any) record.NoteGap {
	return record.NoteGap{Part: part, Reason: strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ")}
}

func setVersion(gaps []record.NoteGap, version string) {
	for i := range gaps {
		gaps[i].Version = version
	}
}
