package upstream

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// repository reads one git repository.
//
// Its first failure is kept in err, and from then on it seems empty. So a caller reads all that it wants, and checks
// err before it believes that anything is absent.
type repository struct {
	ctx   context.Context
	git   git
	clone *clone // nil for a folder
	err   error

	objects    *objects
	tags       []tag                // lowest first
	heads      []string             // the commits that may be the default branch's, likeliest first
	present    map[string]bool      // by a blob's ID, for those that were looked for
	folders    map[string][]entry   // by commit and path
	changelogs map[string]changelog // by a blob's ID
}

// tag is a tag that spells a version.
type tag struct {
	name    string
	version version.Version
	commit  string
	date    time.Time
}

// open returns the repository at a location. A URL has a clone in cacheDir, which is brought up to date.
func open(ctx context.Context, at Location, cacheDir string) *repository {
	r := &repository{ctx: ctx, present: map[string]bool{}, folders: map[string][]entry{}, changelogs: map[string]changelog{}}
	if at.URL != "" {
		r.clone = newClone(at, cacheDir)
		r.git, r.err = r.clone.git, r.clone.update(ctx)
	} else {
		r.git, r.err = git{args: []string{"--git-dir", gitDir(at.Folder)}, scrub: at.scrub}, checkFolder(at.Folder)
	}
	r.readRefs()
	return r
}

func (r *repository) close() {
	if r.objects != nil {
		r.objects.close()
		r.objects = nil
	}
}

// run is git.run, unless the repository has failed.
func (r *repository) run(input []string, args ...string) (lines []string) {
	if r.err == nil {
		lines, r.err = r.git.run(r.ctx, input, args...)
	}
	return lines
}

func (r *repository) object(revision string) (found object) {
	if r.err == nil && r.objects == nil {
		r.objects, r.err = startObjects(r.ctx, r.git)
	}
	if r.err == nil {
		found, r.err = r.objects.get(revision)
	}
	return found
}

// readRefs learns the tags and the default branch. A folder's own HEAD may be any commit that someone checked out,
// so that of its origin comes first.
func (r *repository) readRefs() {
	for _, line := range r.run(nil, "for-each-ref", "--format=%(refname:strip=2) 0%(creatordate:unix) %(objectname) %(*objectname)", "refs/tags") {
		fields := strings.Fields(line) // the last is the commit, whether or not the tag is annotated
		if v, err := version.Parse(fields[0]); err == nil && strings.Contains(fields[0], ".") {
			seconds, _ := strconv.ParseInt(fields[1], 10, 64) // the 0 in front stands for a tag that has no date
			r.tags = append(r.tags, tag{name: fields[0], version: v, commit: fields[len(fields)-1], date: time.Unix(seconds, 0).UTC()})
		}
	}
	slices.SortStableFunc(r.tags, func(a, b tag) int { return a.version.Compare(b.version) })
	for _, name := range []string{originHead, "HEAD"} {
		if commit := r.commit(name); commit != "" && !slices.Contains(r.heads, commit) {
			r.heads = append(r.heads, commit)
		}
	}
}

// commit returns the ID of the commit that a revision names, or nothing.
func (r *repository) commit(revision string) string { return r.object(revision + "^{commit}").id }

// knownCommit is commit for an ID that the repository may lack, at which cat-file would die in a partial clone.
func (r *repository) knownCommit(id string) string {
	if !objectID.MatchString(id) {
		return ""
	}
	return strings.Join(r.run([]string{id}, "rev-list", "--no-walk", "--missing=allow-any", "--ignore-missing", "--stdin"), "")
}

var objectID = regexp.MustCompile(`^[0-9a-f]{40,64}$`)

// findTag returns the highest tag that passes a test.
func (r *repository) findTag(test func(tag) bool) (tag, bool) {
	for _, t := range slices.Backward(r.tags) {
		if test(t) {
			return t, true
		}
	}
	return tag{}, false
}

// tagOf returns the tag of a version, in either registry's spelling of it.
func (r *repository) tagOf(v version.Version) (tag, bool) {
	return r.findTag(func(t tag) bool { return t.version.Compare(v) == 0 })
}

// list returns the entries of a commit's folder, which is "" for the root, sorted by path.
func (r *repository) list(commit, folder string) []entry {
	key := commit + ":" + folder
	if entries, listed := r.folders[key]; listed {
		return entries
	}
	prefix, id := "", commit+"^{tree}"
	if folder != "" {
		// Asking git for the path would read whatever is there, and that could be a file that the clone lacks.
		found, ok := r.find(commit, folder, folderType)
		if !ok {
			return nil
		}
		prefix, id = folder+"/", found.id
	}
	tree := r.object(id)
	if tree.kind != "tree" && r.err == nil {
		r.err = fmt.Errorf("the clone lacks the folders of commit %.12s; make one with --filter=blob:none, or a full one", commit)
	}
	entries := tree.entries(prefix)
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	r.folders[key] = entries
	return entries
}

// find returns the entry of this type at a path of a commit.
func (r *repository) find(commit, name string, entryType uint64) (entry, bool) {
	folder, _ := path.Split(name)
	entries := r.list(commit, strings.TrimSuffix(folder, "/"))
	i, found := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.path, name) })
	if !found || !entries[i].is(entryType) {
		return entry{}, false
	}
	return entries[i], true
}

// prefetch learns which of some files the repository holds. A clone of Annals' own gets the rest, in one request.
func (r *repository) prefetch(files []entry) {
	var ids []string
	for _, file := range files {
		if _, known := r.present[file.id]; !known && file.id != "" {
			r.present[file.id] = false
			ids = append(ids, file.id)
		}
	}
	if len(ids) == 0 {
		return
	}
	// cat-file cannot tell: it dies at a file that a partial clone lacks.
	for _, line := range r.run(ids, "rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin") {
		r.present[line] = true
	}
	lacking := slices.DeleteFunc(ids, func(id string) bool { return r.present[id] })
	if r.err != nil || r.clone == nil || len(lacking) == 0 {
		return
	}
	r.err = r.clone.fetchBlobs(r.ctx, lacking)
	for _, id := range lacking {
		r.present[id] = true
	}
}

var errLacking = errors.New("is missing from the clone")

// read returns a file's bytes. Its error completes a sentence that starts with the file's name.
func (r *repository) read(file entry) ([]byte, error) {
	r.prefetch([]entry{file})
	if r.present[file.id] {
		if blob := r.object(file.id); blob.kind == "blob" {
			return blob.data, nil
		}
	}
	return nil, errLacking
}

// readText is read for a file that people write.
func (r *repository) readText(file entry) (string, error) {
	data, err := r.read(file)
	return plaintext.Salvage(string(data)), err
}
