"""Which language a reading is in, among its relatives."""
