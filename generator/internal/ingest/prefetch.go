package ingest

import (
	"context"
	"sync"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/source"
)

// downloadsAtOnce is modest, because each may be an npm or pip process.
const downloadsAtOnce = 4

// A batch is of no use until all of it has come. So the first is small, and each is twice the one before, up to a size
// whose names still fit on a Windows command line.
const firstBatch, largestBatch = 4, 24

// prefetch downloads the steps' releases in the background, lowest first, and closes each one's fetched.
func (j *Job) prefetch(ctx context.Context, steps []*step, background *sync.WaitGroup) {
	for _, s := range steps {
		s.fetched = make(chan struct{})
	}
	size, largest := 1, 1
	if _, batches := j.Source.(source.Batcher); batches {
		size, largest = firstBatch, largestBatch
	}
	queue := make(chan []*step, len(steps))
	for len(steps) > 0 {
		n := min(size, len(steps))
		queue <- steps[:n]
		steps, size = steps[n:], min(2*size, largest)
	}
	close(queue)
	for range downloadsAtOnce {
		background.Go(func() {
			for batch := range queue {
				j.obtainBatch(ctx, batch)
			}
		})
	}
}

// obtainBatch gets the bytes of several steps. What the batch does not bring is asked for alone, so that one bad release
// costs no other, and has an error of its own.
func (j *Job) obtainBatch(ctx context.Context, batch []*step) {
	paths := j.fetchBatch(ctx, batch)
	for _, s := range batch {
		offer, _ := j.offer(s.number.String())
		switch path := paths[offer.Version]; {
		case ctx.Err() != nil:
			s.err = ctx.Err()
		case path == "":
			s.download, s.err = j.obtain(ctx, s)
		default:
			s.download = download{path: path, scratch: path}
			if s.download.digest, s.err = archive.Digest(path); s.err == nil {
				s.download, s.err = j.accept(s, s.download)
			}
		}
		close(s.fetched)
	}
}

// fetchBatch downloads at once the releases that the store has no copy of, if the source can.
func (j *Job) fetchBatch(ctx context.Context, batch []*step) map[string]string {
	batcher, batches := j.Source.(source.Batcher)
	if !batches {
		return nil
	}
	var offers []source.Offer
	for _, s := range batch {
		_, kept := j.Store.Archive(s.digest())
		if offer, offered := j.usableOffer(s); offered && !kept {
			offers = append(offers, offer)
		}
	}
	scratch, err := j.Store.Scratch()
	if err != nil {
		return nil // each release then fails alone, with this error
	}
	return batcher.FetchBatch(ctx, offers, scratch)
}
