package source

import (
	"bufio"
	"context"
	"io"
)

// Choices are what the user has said about one file's table.
type Choices struct {
	// Scope is what goes before a flag's value to aim it at this file, as the
	// "known=" of --columns known=1,5. It is empty for the network.
	Scope string
	// Sheet is a workbook's sheet, by name or by number from 1.
	Sheet string
	// SheetIsShared says that Sheet was given for no one file, so a workbook of one sheet may lack it.
	SheetIsShared bool
	// Header is the line of the header, or "none".
	Header string
	// Columns are headings, numbers from 1, or ranges such as 3-7 and 3-.
	Columns []string
}

// Flag words a flag for a message, so that it applies to this file.
func (c Choices) Flag(name, value string) string { return "--" + name + " " + c.Scope + value }

// Become turns the source into the text that write produces from it.
func (s *Source) Become(write func(io.Writer) error) error {
	out, in := io.Pipe()
	s.cleanup.Go(func() {
		buffered := bufio.NewWriterSize(in, readSize)
		err := write(buffered)
		if err == nil {
			err = buffered.Flush()
		}
		in.CloseWithError(err)
	})
	context.AfterFunc(s.ctx, func() { in.CloseWithError(s.ctx.Err()) })
	s.Kind, s.content = Text, bufio.NewReaderSize(out, readSize)
	if err := s.decode(); err != nil {
		return s.Explain(err)
	}
	return nil
}
