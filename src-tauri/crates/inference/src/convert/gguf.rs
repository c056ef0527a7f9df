//! A safe face on llama.cpp's GGUF writer and quantizer.
#![allow(unsafe_code)]

use std::borrow::Cow;
use std::ffi::{CStr, CString};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use llama_cpp_sys_2 as sys;
use safetensors::Dtype;

const ALIGNMENT: usize = 32;
const LONGEST_TENSOR_NAME: usize = 63;

pub(super) enum Value {
    Count(u32),
    Float(f32),
    Flag(bool),
    Text(String),
    Texts(Vec<String>),
    Integers(Vec<i32>),
    Floats(Vec<f32>),
}

pub(super) struct Tensor<'a> {
    pub name: String,
    pub dtype: Dtype,
    /// The slowest dimension first, as in safetensors.
    pub shape: Vec<usize>,
    /// In as many pieces as is convenient.
    pub data: Vec<Cow<'a, [u8]>>,
}

struct Header {
    gguf: *mut sys::gguf_context,
    ggml: *mut sys::ggml_context,
}

impl Header {
    fn new(tensors: usize) -> Self {
        // SAFETY: plain constructors. The arena has room for the descriptions of `tensors` tensors.
        unsafe {
            let mem_size = sys::ggml_tensor_overhead() * (tensors + 1);
            let ggml = sys::ggml_init(sys::ggml_init_params {
                mem_size,
                mem_buffer: std::ptr::null_mut(),
                no_alloc: true,
            });
            Self { gguf: sys::gguf_init_empty(), ggml }
        }
    }

    fn set(&mut self, key: &CStr, value: &Value) -> Result<()> {
        let (gguf, key) = (self.gguf, key.as_ptr());
        // SAFETY: every pointer is valid for the length given with it, and the setters copy what they are given.
        unsafe {
            match value {
                Value::Count(count) => sys::gguf_set_val_u32(gguf, key, *count),
                Value::Float(float) => sys::gguf_set_val_f32(gguf, key, *float),
                Value::Flag(flag) => sys::gguf_set_val_bool(gguf, key, *flag),
                Value::Text(text) => sys::gguf_set_val_str(gguf, key, CString::new(&**text)?.as_ptr()),
                Value::Integers(all) => {
                    sys::gguf_set_arr_data(gguf, key, sys::GGUF_TYPE_INT32, all.as_ptr().cast(), all.len())
                }
                Value::Floats(all) => {
                    sys::gguf_set_arr_data(gguf, key, sys::GGUF_TYPE_FLOAT32, all.as_ptr().cast(), all.len())
                }
                Value::Texts(texts) => {
                    let owned =
                        texts.iter().map(|text| CString::new(&**text)).collect::<Result<Vec<_>, _>>()?;
                    let mut pointers: Vec<_> = owned.iter().map(|text| text.as_ptr()).collect();
                    sys::gguf_set_arr_str(gguf, key, pointers.as_mut_ptr(), pointers.len());
                }
            }
        }
        Ok(())
    }

    fn describe(&mut self, tensor: &Tensor) -> Result<()> {
        let kind = match tensor.dtype {
            Dtype::F32 => sys::GGML_TYPE_F32,
            Dtype::F16 => sys::GGML_TYPE_F16,
            Dtype::BF16 => sys::GGML_TYPE_BF16,
            other => bail!("the checkpoint holds {other:?} weights, and only floats can be converted"),
        };
        let is_valid = (1..=4).contains(&tensor.shape.len()) && tensor.name.len() <= LONGEST_TENSOR_NAME;
        ensure!(is_valid, "the tensor {} has no place in a GGUF file", tensor.name);
        let shape: Vec<i64> = tensor.shape.iter().rev().map(|&size| size as i64).collect();
        let name = CString::new(&*tensor.name)?;
        // SAFETY: the shape has one to four dimensions, and the arena was sized for every tensor.
        unsafe {
            let described = sys::ggml_new_tensor(self.ggml, kind, shape.len() as i32, shape.as_ptr());
            sys::gguf_add_tensor(self.gguf, sys::ggml_set_name(described, name.as_ptr()));
        }
        Ok(())
    }

    fn bytes(&self) -> Vec<u8> {
        // SAFETY: the buffer has the size that the library asks for.
        unsafe {
            let mut bytes = vec![0u8; sys::gguf_get_meta_size(self.gguf)];
            sys::gguf_get_meta_data(self.gguf, bytes.as_mut_ptr().cast());
            bytes
        }
    }
}

impl Drop for Header {
    fn drop(&mut self) {
        // SAFETY: both were made by `new`, and are not used again.
        unsafe {
            sys::gguf_free(self.gguf);
            sys::ggml_free(self.ggml);
        }
    }
}

/// The tensors' names must differ.
pub(super) fn write(path: &Path, metadata: &[(&CStr, Value)], tensors: &[Tensor]) -> Result<()> {
    let mut header = Header::new(tensors.len());
    metadata.iter().try_for_each(|(key, value)| header.set(key, value))?;
    tensors.iter().try_for_each(|tensor| header.describe(tensor))?;
    let mut file = BufWriter::with_capacity(1 << 20, File::create(path)?);
    file.write_all(&header.bytes())?;
    for tensor in tensors {
        tensor.data.iter().try_for_each(|piece| file.write_all(piece))?;
        let size: usize = tensor.data.iter().map(|piece| piece.len()).sum();
        file.write_all(&[0; ALIGNMENT][..size.next_multiple_of(ALIGNMENT) - size])?;
    }
    Ok(file.flush()?)
}

/// Writes `from` again as Q4_K_M.
pub(super) fn quantize(from: &Path, to: &Path) -> Result<()> {
    crate::drafter::backend()?;
    let [from, to] = [from, to].map(|path| CString::new(path.as_os_str().as_encoded_bytes()));
    let (from, to) = (from?, to?);
    // SAFETY: the paths outlive the call, and the parameters are the library's defaults but for the type.
    let status = unsafe {
        let params = sys::llama_model_quantize_params {
            ftype: sys::LLAMA_FTYPE_MOSTLY_Q4_K_M,
            ..sys::llama_model_quantize_default_params()
        };
        sys::llama_model_quantize(from.as_ptr(), to.as_ptr(), &params)
    };
    if status != 0 {
        Err(std::io::Error::other(
            "quantizing failed; check that the disk has room and that the checkpoint is whole",
        ))?;
    }
    Ok(())
}
