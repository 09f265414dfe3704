package upstream

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// originHead is where a clone keeps the default branch of its origin.
const originHead = "refs/remotes/origin/HEAD"

// clone is a bare clone that Annals keeps of a URL. It holds commits and folders, and only the files that were read.
type clone struct {
	git git
	dir string
	url string
}

func newClone(at Location, cacheDir string) *clone {
	// A changed password must not cost a new clone.
	sum := sha256.Sum256([]byte(at.String()))
	dir := filepath.Join(cacheDir, fmt.Sprintf("%x.git", sum[:8]))
	return &clone{git: git{args: []string{"--git-dir", dir}, scrub: at.scrub}, dir: dir, url: at.URL}
}

// update makes the clone if need be, and fetches its refs.
func (c *clone) update(ctx context.Context) error {
	if _, err := os.Stat(c.dir); err == nil {
		return c.fill(ctx)
	}
	// Git fetches only between repositories of one hash function, and its default depends on its version.
	err := c.fill(ctx, "--object-format=sha1")
	if err != nil && strings.Contains(err.Error(), "mismatched algorithms") && os.RemoveAll(c.dir) == nil {
		err = c.fill(ctx, "--object-format=sha256")
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(c.dir)) // its hash function may be the wrong one
	}
	return nil
}

func (c *clone) fill(ctx context.Context, options ...string) error {
	if err := c.prepare(ctx, options...); err != nil {
		return err
	}
	return c.fetchRefs(ctx)
}

// dropIfDamaged deletes the clone if git finds fault with it, and reports whether it did.
func (c *clone) dropIfDamaged(ctx context.Context) bool {
	if _, err := os.Stat(c.dir); err != nil {
		return false
	}
	_, err := c.git.run(ctx, nil, "fsck", "--no-dangling", "--no-progress")
	return err != nil && ctx.Err() == nil && !errors.Is(err, errNoGit) && os.RemoveAll(c.dir) == nil
}

// prepare makes the clone, empty, or removes the locks that a killed git left in it. No other process can hold them,
// because the store is locked.
func (c *clone) prepare(ctx context.Context, options ...string) error {
	if err := os.MkdirAll(c.dir, 0o777); err != nil {
		return err
	}
	err := filepath.WalkDir(c.dir, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".lock") {
			return os.Remove(path)
		}
		return err
	})
	if err != nil {
		return err
	}
	// In a whole repository this changes nothing, and it completes one whose making was cut short.
	_, err = c.git.run(ctx, nil, append([]string{"init", "--quiet", "--bare", "--template="}, options...)...)
	return err
}

// fetchRefs fetches the tags and the default branch. A tag that was rewritten is moved.
func (c *clone) fetchRefs(ctx context.Context) error {
	const tags = "+refs/tags/*:refs/tags/*"
	err := c.fetch(ctx, []string{tags, "+HEAD:" + originHead})
	if err != nil && strings.Contains(err.Error(), "couldn't find remote ref HEAD") {
		return c.fetch(ctx, []string{tags}) // a mirror that was pushed to may have no default branch
	}
	return err
}

// fetchBlobs fetches files by ID. Telling the server which commits the clone has would make it leave their files out.
func (c *clone) fetchBlobs(ctx context.Context, ids []string) error {
	return c.fetch(ctx, ids, "-c", "fetch.negotiationAlgorithm=noop")
}

// fetch is the only command that may reach another machine. The URL is a setting of this one run, so that a login in
// it is written nowhere.
func (c *clone) fetch(ctx context.Context, wanted []string, settings ...string) error {
	g := c.git.with("ANNALS_GIT_URL="+c.url, "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file")
	g.args = slices.Concat(g.args, settings, []string{
		"--config-env=remote.annals.url=ANNALS_GIT_URL",
		"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=120", // git would wait for ever on a silent server
	})
	_, err := g.run(ctx, wanted, "fetch", "--quiet", "--filter=blob:none", "--no-tags", "--no-recurse-submodules",
		"--no-write-fetch-head", "--stdin", "annals")
	return err
}
