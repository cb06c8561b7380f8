/* Nothing includes this file, but `acccc -E` names it for a source that may get
   plans. ccache reads it, finds __TIME__, and so runs the preprocessor for that
   source each time. It then sees if the machine to plan for has changed. */
