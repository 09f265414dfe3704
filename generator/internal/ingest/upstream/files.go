package upstream

import (
	"context"
	"fmt"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// FilesAt returns some files of the provider's repository at a release's tag, by path, and the commit of that tag. choose is
// given a test of whether a file is there, and returns the paths to read. Without such a tag, the commit is empty.
func (r *Reader) FilesAt(ctx context.Context, t *record.Tag, choose func(exists func(path string) bool) []string) (map[string]string, string, error) {
	repo := r.ownRepository(ctx)
	commit := r.commitOf(t)
	if commit == "" {
		return nil, "", r.ownError()
	}
	var wanted []entry
	for _, path := range choose(func(path string) bool {
		_, found := repo.find(commit, path, fileType)
		return found
	}) {
		file, _ := repo.find(commit, path, fileType)
		wanted = append(wanted, file)
	}
	repo.prefetch(wanted)
	files := map[string]string{}
	for _, file := range wanted {
		text, err := repo.readText(file)
		if err != nil && repo.err == nil {
			return nil, "", fmt.Errorf("repo %s: %s %w; use a clone that has all its files, or a URL", r.Repo, file.path, err)
		}
		files[file.path] = text
	}
	return files, commit, r.ownError()
}
