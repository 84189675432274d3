package dev.luckyreward.internal.file;

/** Where something is written. Lines and columns count from 1; in a sheet, the column is the cell's place in its row. */
record Place(String file, long line, int column) {
    static Place startOf(String file) {
        return new Place(file, 1, 1);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
