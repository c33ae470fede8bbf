package result

// Table sums up cases in a way that their format calls for, such as by task.
type Table struct {
	Title string   `json:"title"`
	Head  []string `json:"head,omitempty"`
	Rows  []Row    `json:"rows"`
}

// Row is a line of a Table.
type Row struct {
	Status Status   `json:"status"`
	Cells  []string `json:"cells"`
}
