{ Stands for a file of assembler that the unit can do without. }
