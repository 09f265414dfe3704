package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
)

// archiver goes through a job's steps in order, and stores each one's release and pair.
type archiver struct {
	*Job
	reader *extract.Reader
	saver  *store.Saver
	// stored are the steps so far that are in the archive; a release's base is always among them.
	stored []*step
}

// runSteps reads each step's release if it must, and makes sure that the store has its difference from its base.
func (j *Job) runSteps(ctx context.Context, steps []*step) error {
	var background sync.WaitGroup
	defer background.Wait()
	fetching, cancel := context.WithCancel(ctx)
	defer cancel()
	toRead := slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return !s.read })
	unpacked := make(chan *step)
	j.prefetch(fetching, toRead, &background)
	background.Go(func() { unpackAll(fetching, toRead, unpacked) })

	a := &archiver{Job: j, reader: extract.NewReader(), saver: j.Records.NewSaver()}
	done := 0
	if len(toRead) > 0 {
		j.Progress("", done, len(toRead))
	}
	for i, s := range steps {
		if s.release == nil {
			a.openLikelyBase(ctx)
		}
		if s.read {
			<-unpacked // closed early only if ctx is done
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := a.store(ctx, s, j.detail(i, len(steps))); err != nil {
			return err
		}
		if s.read && !errors.Is(s.err, errGone) {
			done++
			j.Progress(s.number.String(), done, len(toRead))
		}
	}
	if len(a.stored) == len(steps) {
		return nil
	}
	// Each release that failed leaves a place among the newest to a lower one.
	for i := range a.stored {
		if err := a.pair(ctx, a.stored[:i+1], j.detail(i, len(a.stored))); err != nil {
			return err
		}
		dropTrees(a.stored[:i+1])
	}
	return nil
}

// detail returns how much to keep of the difference for the i-th lowest of so many releases.
func (j *Job) detail(i, releases int) store.Detail {
	if n := j.Provider.FileDiffs; n < 0 || i >= releases-n {
		return store.Lines
	}
	return store.Counts
}

// store returns an error only if the store cannot be written, or ctx is done.
func (a *archiver) store(ctx context.Context, s *step, detail store.Detail) error {
	a.addPages(ctx, s)
	a.report(ctx, s)
	var group errgroup.Group
	if s.tree != nil && !s.lacksPages() {
		if s.release == nil {
			if err := a.addRelease(s); err != nil {
				return err
			}
		}
		s.release.Pages = s.pages
		release, tree, integrity := *s.release, s.tree, a.integrity(s)
		group.Go(func() error {
			Describe(&release, tree, a.reader)
			return a.saver.Put(&release, integrity)
		})
	} else if s.release == nil {
		return nil
	}
	a.stored = append(a.stored, s)
	err := errors.Join(a.pair(ctx, a.stored, detail), group.Wait())
	dropTrees(a.stored)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// report tells of a step's failure to give a tree, if it had one.
func (a *archiver) report(ctx context.Context, s *step) {
	if s.err == nil || errors.Is(s.err, errGone) || ctx.Err() != nil {
		return
	}
	err := fmt.Errorf("%s: %w", s.number, s.err)
	held, isHeld := errors.AsType[source.HeldBack](err)
	switch {
	case isHeld:
		a.withhold(s.number, held.Setting)
	case errors.Is(err, source.ErrNoWheel):
		a.withhold(s.number, noWheel)
	case errors.As(err, &fetchError{}):
		a.unreachable(err)
	default:
		a.fail(err)
	}
}

// addRelease starts the record of a new or lost release, and notes whether a new one is already yanked.
func (a *archiver) addRelease(s *step) error {
	offer, _ := a.offer(s.number.String())
	release, status := NewRelease(s.tree.Identity(), offer)
	release.Version, release.Digest = s.number.String(), s.download.digest
	release.Package = cmp.Or(a.Provider.Package.Name, release.Package, a.Provider.Name)
	s.release = release
	if s.lost.Digest != "" {
		if !s.lost.Date.IsZero() || a.Records.SourceStatus(release.Version).NewDigest != "" {
			release.Date = s.lost.Date
		}
		return nil // its status is up to date already
	}
	a.archived++
	status.LostDigest = s.lostDigest
	return a.Records.PutSourceStatus(release.Version, store.SourceStatus{Status: status})
}

// integrity returns the source's fingerprint of a step's release, as it was when that was archived.
func (a *archiver) integrity(s *step) string {
	if entry := a.Records.Entries[s.release.Version]; entry != nil {
		return entry.Integrity
	}
	if s.lost.Digest != "" {
		return s.lost.Integrity
	}
	offer, _ := a.offer(s.release.Version)
	return offer.Integrity
}

// pair stores the difference between the last of steps and its base, unless it is there or their bytes are gone.
func (a *archiver) pair(ctx context.Context, steps []*step, detail store.Detail) error {
	dated := make([]version.Dated, len(steps))
	for i, b := range steps {
		dated[i] = version.Dated{Version: b.number, Date: b.release.Date}
	}
	index := version.Bases(dated)[len(dated)-1].Index
	if index < 0 {
		return nil
	}
	base, s := steps[index], steps[len(steps)-1]
	if known := a.Records.Pair(base.release, s.release); known != nil {
		samePages := known.Pages == store.PagesOfPair(base.release, s.release)
		// A reader that has improved may also tell better which files were renamed.
		if readAgain := s.read && s.tree != nil && base.tree != nil; known.Detail >= detail && samePages && !readAgain {
			return nil
		}
		detail = max(detail, known.Detail)
	}
	a.open(ctx, base, s.tree)
	if base.tree != nil {
		a.open(ctx, s, base.tree)
	}
	needsPages := store.PagesOfPair(base.release, s.release) != ""
	if base.tree == nil || s.tree == nil || needsPages && (base.lacksPages() || s.lacksPages()) {
		return ctx.Err()
	}
	files, findings := CompareFiles(comparableTrees(base, s))
	return a.Records.PutPair(base.release, s.release, files, findings, detail)
}

// open makes the tree of an archived release, if it has none yet and its bytes can be had.
func (a *archiver) open(ctx context.Context, s *step, like *archive.Tree) {
	if s.tree != nil || s.err != nil {
		return
	}
	s.download, s.err = a.obtain(ctx, s)
	s.unpack(ctx, like)
	if s.release.Pages != "" {
		a.addPages(ctx, s)
	}
	a.report(ctx, s)
}

// openLikelyBase unpacks the last archived release while a new one is on its way, if that needs no download.
func (a *archiver) openLikelyBase(ctx context.Context) {
	if len(a.stored) == 0 {
		return
	}
	last := a.stored[len(a.stored)-1]
	if _, kept := a.Store.Archive(last.release.Digest); kept {
		a.open(ctx, last, nil)
	}
}

// dropTrees keeps only the likeliest bases of the next release: the last release, and the last stable one.
func dropTrees(steps []*step) {
	stable := false
	for i, s := range slices.Backward(steps) {
		if i < len(steps)-1 && (stable || s.number.Prerelease()) {
			s.tree = nil
		}
		stable = stable || !s.number.Prerelease()
	}
}
