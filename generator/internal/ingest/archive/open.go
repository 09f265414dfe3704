package archive

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// Options adjusts Open.
type Options struct {
	// Like is a similar release, or nil. Files equal to one of its files share that file's Data.
	Like *Tree
	// Provider chooses among those of a Terraform schema that has several. Without it, the file's name does.
	Provider string
}

// Identity is what a release says of itself. The fields are those of Tree.
type Identity struct {
	Kind    ecosystem.ID
	Name    string
	Version string
	Built   time.Time
}

// Identity returns what the release says of itself.
func (t *Tree) Identity() Identity { return Identity{t.Kind, t.Name, t.Version, t.Built} }

// Open reads the release at path: a tarball, wheel, zip, sdist, folder or schema. The content tells which.
func Open(ctx context.Context, path string, opts Options) (*Tree, error) {
	r := reader{limits: standardLimits, like: newLikeness(opts.Like), provider: opts.Provider}
	return r.open(ctx, path)
}

// Identify reads only as much of a release as names it. Open may still refuse a release that Identify accepts.
func Identify(path string) (Identity, error) {
	r := reader{limits: standardLimits, like: newLikeness(nil), metadataOnly: true}
	tree, err := r.open(context.Background(), path)
	if err != nil {
		return Identity{}, err
	}
	return tree.Identity(), nil
}

var errIrregular = errors.New("is neither a regular file nor a folder; save it to a file first")

// reader holds the settings of one reading.
type reader struct {
	limits       limits
	like         *likeness
	provider     string
	metadataOnly bool // leave the other files empty, and stop once the release is named
}

// container is the form in which a release's files came.
type container int

const (
	inTar container = iota
	inZip
	inFolder
)

// entry is a file as its container has it.
type entry struct {
	File
	link     bool      // a tar link; Data is its target
	modified time.Time // in a zip
}

func (r reader) open(ctx context.Context, path string) (*Tree, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if r.provider == "" {
		r.provider, _ = SplitFileName(filepath.Base(path))
	}
	var tree *Tree
	switch {
	case info.IsDir():
		tree, err = r.readFolder(ctx, path)
	case info.Mode().IsRegular():
		tree, err = r.readFile(ctx, path, info.Size())
	default:
		err = errIrregular
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	completeIdentity(tree, filepath.Base(path))
	return tree, nil
}

func (r reader) readFile(ctx context.Context, path string, size int64) (*Tree, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return r.read(ctx, io.NewSectionReader(file, 0, size))
}

func (r reader) read(ctx context.Context, file *io.SectionReader) (*Tree, error) {
	if file.Size() > r.limits.download {
		return nil, overLimit("the file", "download size", r.limits.download)
	}
	head, err := readHead(file)
	if err != nil {
		return nil, damaged(err)
	}
	switch {
	case isTar(head):
		return r.readTar(ctx, file)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		return r.readZip(ctx, file)
	case isJSON(head):
		return r.readSchema(ctx, file, "JSON")
	case isYAML(head):
		return r.readSchema(ctx, file, "YAML")
	}
	return nil, errors.New("is not a tarball, wheel, zip or provider schema, or is truncated; check how it was downloaded")
}

// readHead returns the first block of a file's content.
func readHead(file *io.SectionReader) ([]byte, error) {
	content, err := decompress(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(content, tarBlock))
}

// decompress returns a file's content from its start, through gzip if it needs that.
func decompress(file *io.SectionReader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), 64<<10)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}

// isTar goes by the header's checksum, because the oldest tar format has no magic number.
func isTar(head []byte) bool {
	if len(head) < tarBlock {
		return false
	}
	const start, end = 148, 156
	stated, err := strconv.ParseInt(strings.Trim(string(head[start:end]), " \x00"), 8, 64)
	sum := int64(' ' * (end - start))
	for i, b := range head {
		if i < start || i >= end {
			sum += int64(b)
		}
	}
	return err == nil && stated == sum
}

// isJSON looks past white space, byte order marks and the zero bytes of UTF-16.
func isJSON(head []byte) bool {
	for _, b := range head {
		if strings.IndexByte(" \t\r\n\x00\xef\xbb\xbf\xfe\xff", b) < 0 {
			return b == '{' || b == '['
		}
	}
	return false
}

// damaged explains an error from a decompressor or an archive's framing.
func damaged(err error) error {
	if errors.Is(err, errLimit) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("is truncated or damaged (%w); get a fresh copy", err)
}
