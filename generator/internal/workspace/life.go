package workspace

import (
	"context"
	"fmt"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// ErrUnsynced returns the error for a provider of which the store in a folder has nothing.
func ErrUnsynced(storeDir string, p config.Provider) error {
	return fmt.Errorf("the store %s has no release of %s; run annals sync first", storeDir, p.Name)
}

// Life returns the history of the entity that a user names; or, if property is not empty, of that path or member.
func (w *Workspace) Life(ctx context.Context, p config.Provider, entity, property string) (*record.History, error) {
	if err := w.open(p); err != nil {
		return nil, err
	}
	w.warnOfDamage(p)
	outline := w.Outline(p)
	if len(outline.Releases) == 0 {
		return nil, ErrUnsynced(w.storeDir, p)
	}
	h, err := outline.Load(ctx)
	if err != nil {
		return nil, err
	}
	timeline, err := sole(h.Find(entity), p.Name, entity)
	if err != nil {
		return nil, err
	}
	life, err := timeline.Follow(property)
	if err != nil {
		return nil, err
	}
	if life == nil && timeline.Entity().Kind == api.Export {
		return nil, tell.Usagef("no archived release of %s has a member %q", timeline.Token, property)
	}
	if life == nil {
		return nil, tell.Usagef("no archived release of %s has a property %q; write a nested one as a path, such as bgp.keepalive", timeline.Token, property)
	}
	life.Provider = p.Name
	return life, nil
}

func sole(found []*history.Timeline, provider, name string) (*history.Timeline, error) {
	const listed = 20
	switch len(found) {
	case 0:
		return nil, tell.Usagef("no archived release of %s has anything named %q; give a token, or a name such as storage.Bucket", provider, name)
	case 1:
		return found[0], nil
	}
	var tokens []string
	for _, t := range found[:min(len(found), listed)] {
		tokens = append(tokens, t.Token)
	}
	return nil, tell.Usagef("%q could mean %d things; give a module too, or a token:\n  %s", name, len(found), strings.Join(tokens, "\n  "))
}
