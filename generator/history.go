package generator

import (
	"context"
	"io"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report"
	"github.com/annals-archive/annals/generator/internal/tell"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// Life is the result of History.
type Life record.History

// History returns when an entity of a provider appeared, changed, was deprecated, went or came back; or, if property
// is not empty, when that path or member did. The entity is given by token or by name. It reads the store and fetches nothing.
func History(ctx context.Context, opts Options, provider, entity, property string) (*Life, error) {
	cfg, err := opts.load()
	if err != nil {
		return nil, err
	}
	p, err := providerNamed(cfg, provider)
	if err != nil {
		return nil, err
	}
	if !opts.hasStore() {
		return nil, workspace.ErrUnsynced(opts.Store, p)
	}
	w, err := opts.open(ctx, cfg)
	if err != nil {
		return nil, err
	}
	defer w.Store.Close()
	life, err := w.Life(ctx, p, entity, property)
	return (*Life)(life), err
}

// Write writes the life as Text or JSON.
func (l *Life) Write(w io.Writer, format Format, colour bool) (err error) {
	switch format {
	case Text:
		_, err = io.WriteString(w, report.HistoryText((*record.History)(l), colour))
	case JSON:
		err = writeJSON(w, l)
	default:
		err = tell.Usagef("a history has no format %q", format)
	}
	return err
}
