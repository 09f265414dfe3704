package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// tagFiles are the files that are read at a release's tag. One that the tag lacks is the zero entry.
type tagFiles struct {
	submodule, gitmodules entry
	goMod, shimGoMod      entry
	metadata, schema      entry
}

// CompleteTags fills in what each tag lacks; a new one has only its Version. What a tag already says stays, even
// if the repository has since moved it, so that the notes of successive releases neither overlap nor leave a hole.
func (r *Reader) CompleteTags(ctx context.Context, tags []*record.Tag) error {
	repo := r.ownRepository(ctx)
	r.forgetOtherRepository(tags)
	files := map[*record.Tag]tagFiles{}
	var wanted []entry
	for _, t := range tags {
		f, err := r.locate(t)
		if err == nil {
			files[t], t.Gaps, t.Origin = f, nil, r.Origin
			wanted = append(wanted, f.gitmodules, f.goMod, f.shimGoMod, f.metadata, f.schema)
		} else if t.Commit == "" {
			t.Gaps, t.Origin = []record.NoteGap{gap(record.TagPart, "%v", err)}, r.Origin
		}
	}
	repo.prefetch(wanted)
	for _, t := range tags {
		if f, found := files[t]; found && r.Terraform {
			t.Prefix, _, _ = strings.Cut(r.Package, "-")
			t.UpstreamURL = moduleAddress(repo.module())
		} else if found {
			r.completeTag(ctx, t, f)
		}
		setVersion(t.Gaps, t.Version)
	}
	return r.ownError()
}

// forgetOtherRepository empties the tags that were read elsewhere, if this repository has their versions and none at the
// same commit. One that has none of the versions is more likely a slip than a correction, and costs nothing.
func (r *Reader) forgetOtherRepository(tags []*record.Tag) {
	var elsewhere []*record.Tag
	differs := false
	for _, t := range tags {
		if t.Origin == r.Origin || t.Commit == "" {
			continue
		}
		here := r.currentTag(t).commit
		if here == t.Commit {
			return
		}
		elsewhere, differs = append(elsewhere, t), differs || here != ""
	}
	if differs {
		for _, t := range elsewhere {
			*t = record.Tag{Version: t.Version}
		}
	}
}

// currentTag returns a release's tag as the repository has it now, or the zero tag.
func (r *Reader) currentTag(t *record.Tag) (found tag) {
	if v, err := version.Parse(t.Version); err == nil {
		found, _ = r.own.tagOf(v)
	}
	return found
}

var errNoTag = errors.New("the repository has no tag for it")

// locate sets a tag's commit, and finds its files.
func (r *Reader) locate(t *record.Tag) (tagFiles, error) {
	commit := r.commitOf(t)
	if commit == "" {
		return tagFiles{}, errNoTag
	}
	folder, others := r.pluginFolder(commit)
	if folder == "" && len(others) > 0 {
		return tagFiles{}, fmt.Errorf("the repository is that of the provider %s, not %s", others[0], r.Package)
	}
	t.Commit = cmp.Or(t.Commit, commit)
	if made := r.currentTag(t).date; t.Date.IsZero() && made.Unix() > 0 {
		t.Date = made
	}

	if r.Terraform {
		return tagFiles{}, nil
	}

	file := func(name string) entry {
		found, _ := r.own.find(commit, name, fileType)
		return found
	}
	f := tagFiles{gitmodules: file(".gitmodules"), goMod: file("provider/go.mod"), shimGoMod: file("provider/shim/go.mod")}
	f.submodule, _ = r.own.find(commit, "upstream", submoduleType)
	if f.goMod.id == "" {
		f.goMod = file("go.mod")
	}
	if folder != "" {
		f.metadata, f.schema = file(folder+"/bridge-metadata.json"), file(folder+"/schema.json")
	}
	if f.schema.id == "" {
		f.schema = file("schema.json")
	}
	return f, nil
}

// commitOf returns the commit to read for a release: the one that its tag first had, while the repository holds that.
func (r *Reader) commitOf(t *record.Tag) string {
	current := r.currentTag(t).commit
	if t.Commit == "" || t.Commit == current {
		return current
	}
	if current != "" && !r.moved[t.Version] {
		r.moved[t.Version] = true
		r.Warn(fmt.Sprintf("the tag of %s has moved from commit %.12s to %.12s; what was read at the first is kept", t.Version, t.Commit, current))
	}
	return cmp.Or(r.own.knownCommit(t.Commit), current)
}

// pluginFolder returns the folder of the provider's program, or else the names of the providers that have one.
func (r *Reader) pluginFolder(commit string) (folder string, others []string) {
	for _, e := range slices.Concat(r.own.list(commit, "provider/cmd"), r.own.list(commit, "cmd")) {
		name, isPlugin := strings.CutPrefix(path.Base(e.path), "pulumi-resource-")
		if !isPlugin || !e.is(folderType) {
			continue
		}
		if name == r.Package || r.Package == "" {
			return e.path, nil
		}
		others = append(others, name)
	}
	return "", others
}

func (r *Reader) completeTag(ctx context.Context, t *record.Tag, f tagFiles) {
	if t.Pin == "" {
		r.completePin(ctx, t, readPins(r.own, f))
	}
	var s *schema
	if len(t.Replaces) == 0 {
		var err error
		if s, err = readSchema(r.own, f.schema); err != nil {
			t.Gaps = append(t.Gaps, gap(record.SchemaPart, "schema.json %v", err))
		}
	}
	if len(t.TerraformNames) == 0 || s != nil {
		m, err := readMetadata(r.own, f.metadata)
		if err != nil {
			t.Gaps = append(t.Gaps, gap(record.NamesPart, "bridge-metadata.json %v", err))
		} else if len(t.TerraformNames) == 0 {
			t.TerraformNames = m.terraformNames()
		}
		if s != nil {
			t.Replaces = s.replaces(m)
		}
	}
	t.Prefix = cmp.Or(commonPrefix(t.TerraformNames), t.Prefix)
	if t.Prefix == "" && t.Pin != "" {
		t.Prefix = r.Package
	}
}

func (r *Reader) completePin(ctx context.Context, t *record.Tag, pins []pin) {
	if r.Upstream == (Location{}) {
		if len(pins) > 0 {
			// go.mod may also name providers that only the bridge's tests need.
			likeliest := max(slices.IndexFunc(pins, func(p pin) bool { return strings.HasPrefix(p.provider, r.Package) }), 0)
			t.Gaps, t.UpstreamURL = append(t.Gaps, gap(record.PinPart, NoUpstream)), pins[likeliest].webAddress
		}
		return
	}
	upstream := r.upstreamRepository(ctx)
	chosen, err := choosePin(pins, upstream)
	var found tag
	if err == nil {
		found, err = chosen.resolve(upstream)
	}
	switch {
	case upstream.err != nil:
		t.Gaps = append(t.Gaps, gap(record.PinPart, UnreadUpstream))
	case err != nil:
		t.Gaps = append(t.Gaps, gap(record.PinPart, "%v", err))
	default:
		t.Pin, t.UpstreamURL = found.version.String(), chosen.webAddress
		t.Prefix, _, _ = strings.Cut(chosen.provider, "-") // google-beta's names start with google
	}
}
