// The type of the generated modules whose default export is a string.
declare const text: string;
export default text;
