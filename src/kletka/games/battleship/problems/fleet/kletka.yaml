# Solutions read and write these files, and may touch nothing else, nor the console.
input_file: input.txt
output_file: output.txt
