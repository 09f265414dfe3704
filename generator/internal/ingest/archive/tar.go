package archive

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
)

const tarBlock = 512

// errNamed ends a walk that has found the release's metadata.
var errNamed = errors.New("the release is named")

func (r reader) readTar(ctx context.Context, file *io.SectionReader) (*Tree, error) {
	entries, held := make([]entry, 0, len(r.like.byPath)*9/8), int64(0)
	var buffer scratch
	// A tarball has no index to add up. So that one past the limits is refused before it fills the memory, a large
	// one gets a pass that keeps nothing. Ordinary releases never pay for it.
	checkWhole := sync.OnceValue(func() error {
		return r.walkTar(ctx, file, func(string, *tar.Header, io.Reader) error { return nil })
	})
	err := r.walkTar(ctx, file, func(path string, header *tar.Header, body io.Reader) error {
		e := entry{File: File{Path: path, Executable: header.Mode&0o111 != 0}}
		if r.metadataOnly && !mayBeMetadata(path) {
			entries = append(entries, e)
			return nil
		}
		size := header.Size
		if isLink(header) {
			e.link, e.Executable = true, false
			body, size = strings.NewReader(header.Linkname), int64(len(header.Linkname))
		}
		if held+size > r.limits.unchecked {
			if err := checkWhole(); err != nil {
				return err
			}
		}
		c, shared, err := r.like.read(path, body, size, &buffer)
		if err != nil {
			return damaged(err)
		}
		if !shared {
			held += size + int64(len(path))
		}
		e.Data, e.Hash = c.data, c.hash
		entries = append(entries, e)
		if r.metadataOnly && !e.link && settlesIdentity(path) {
			entries = entries[len(entries)-1:]
			return errNamed
		}
		return nil
	})
	if err != nil && !errors.Is(err, errNamed) {
		return nil, err
	}
	return r.arrange(entries, inTar)
}

// walkTar visits the files and links of a tarball, and checks that it is whole and within the limits.
func (r reader) walkTar(ctx context.Context, file *io.SectionReader, visit func(string, *tar.Header, io.Reader) error) error {
	content, err := decompress(file)
	if err != nil {
		return damaged(err)
	}
	count := &tally{limits: r.limits, packed: file.Size()}
	stream := &meter{ctx: ctx, stream: content, tally: count}
	archive := tar.NewReader(stream)
	for {
		end := stream.count
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return checkTarEnd(stream, end)
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return damaged(err)
		}
		if header.Typeflag == tar.TypeXGlobalHeader {
			header.Name = "." // GNU tar gives these an absolute name
		}
		path, err := count.add(header.Name, header.Size)
		if err == nil && hasContent(header) {
			err = visit(path, header, archive)
		}
		if err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, archive); err != nil {
			return damaged(err)
		}
	}
}

func isLink(header *tar.Header) bool {
	return header.Typeflag == tar.TypeSymlink || header.Typeflag == tar.TypeLink
}

// hasContent takes entries of unknown types for files, as tar itself does.
func hasContent(header *tar.Header) bool {
	switch header.Typeflag {
	case tar.TypeDir, tar.TypeChar, tar.TypeBlock, tar.TypeFifo, tar.TypeXGlobalHeader:
		return false
	}
	return header.Size > 0 || !strings.HasSuffix(header.Name, "/")
}

// checkTarEnd makes up for three things that archive/tar lets pass: a stream cut between two entries, more entries
// after the end marker, which some installers would unpack, and gzip's checksum, which comes last.
func checkTarEnd(stream *meter, lastEntryEnd int64) error {
	if stream.count-lastEntryEnd < tarBlock {
		return damaged(io.ErrUnexpectedEOF)
	}
	buffer := make([]byte, 32<<10)
	for {
		n, err := stream.Read(buffer)
		switch {
		case bytes.Count(buffer[:n], []byte{0}) != n:
			return errors.New("has data after the end of the archive, so the release is refused")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(err)
		}
	}
}
