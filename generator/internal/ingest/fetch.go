package ingest

import (
	"context"
	"errors"
	"os"
	"sync"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/source"
)

// download is a release's bytes on disk.
type download struct {
	path, digest string
	scratch      string // what to remove once they are unpacked; empty if they lie in the store
}

func (d download) discard() {
	if d.scratch != "" {
		_ = os.RemoveAll(d.scratch) // the store removes whatever is left when it closes
	}
}

// errGone says that an archived release's own bytes can no longer be had. That is no failure: its records stand.
var errGone = errors.New("the archived bytes are no longer to be had")

// fetchError is a failure to get bytes from the source, as opposed to a fault in them.
type fetchError struct{ error }

func (e fetchError) Unwrap() error { return e.error }

func (j *Job) download(ctx context.Context, offer source.Offer) (d download, err error) {
	d.scratch, err = j.Store.Scratch()
	if err != nil {
		return d, err
	}
	d.path, err = j.Source.Fetch(ctx, offer, d.scratch)
	if err != nil {
		return d, fetchError{err}
	}
	d.digest, err = archive.Digest(d.path)
	return d, err
}

// obtain gets the bytes of a step's release: for an archived one, those that were archived and no others.
func (j *Job) obtain(ctx context.Context, s *step) (download, error) {
	if d, kept := j.keptCopy(s); kept {
		return d, nil
	}
	offer, offered := j.usableOffer(s)
	if !offered {
		return download{}, errGone
	}
	d, err := j.download(ctx, offer)
	if err != nil {
		return d, err
	}
	return j.accept(s, d)
}

// keptCopy returns the store's own copy of an archived release, if it has a sound one.
func (j *Job) keptCopy(s *step) (download, bool) {
	path, kept := j.Store.Archive(s.digest())
	if !kept {
		return download{}, false
	}
	digest, err := archive.Digest(path)
	return download{path: path, digest: digest}, err == nil && digest == s.digest()
}

// usableOffer returns the source's release for a step, unless its bytes are known not to be the archived ones.
func (j *Job) usableOffer(s *step) (source.Offer, bool) {
	text := s.number.String()
	offer, offered := j.offer(text)
	changed := j.Records.SourceStatus(text).NewDigest != "" && (s.release != nil || s.lost.Version != "")
	return offer, offered && !changed
}

// accept checks a step's download against what was archived, and keeps a copy of it.
func (j *Job) accept(s *step, d download) (download, error) {
	text := s.number.String()
	if s.digest() != "" && d.digest != s.digest() {
		// A source that gives no fingerprints shows a new digest only now.
		status := j.Records.SourceStatus(text)
		status.NewDigest = d.digest
		j.warnDigest(text)
		if err := j.Records.PutSourceStatus(text, status); err != nil {
			return d, err
		}
		return d, errGone
	}
	if info, err := os.Stat(d.path); err != nil || info.IsDir() {
		return d, err
	}
	return d, j.Store.KeepArchive(d.digest, d.path)
}

// unpackAll sends each step once its tree is made. It works on the two after the one that its receiver has.
func unpackAll(ctx context.Context, steps []*step, unpacked chan<- *step) {
	defer close(unpacked)
	var like *archive.Tree
	unpacking := make([]sync.WaitGroup, len(steps))
	started := 0
	for i, s := range steps {
		// The first has no other to share its files with, so the second waits for it.
		for ; started < min(len(steps), i+2) && (started == 0 || i > 0); started++ {
			next, like := steps[started], like
			unpacking[started].Go(func() {
				<-next.fetched
				next.unpack(ctx, like)
			})
		}
		if unpacking[i].Wait(); s.err == nil {
			like = s.tree
		}
		select {
		case unpacked <- s:
		case <-ctx.Done():
			unpacking[started-1].Wait()
			return
		}
	}
}

// unpack makes the step's tree, unless its download failed. The tree shares what it can with like.
func (s *step) unpack(ctx context.Context, like *archive.Tree) {
	if s.err == nil {
		s.tree, s.err = archive.Open(ctx, s.download.path, archive.Options{Like: like, Provider: s.provider})
	}
	s.download.discard()
}
