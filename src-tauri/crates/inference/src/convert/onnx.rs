//! The few messages of ONNX's protobuf schema that describe a graph.

use prost::Message;

pub(super) const FLOAT: i32 = 1;
pub(super) const INT8: i32 = 3;
pub(super) const INT32: i32 = 6;
/// The domain of ONNX Runtime's fused operators.
pub(super) const FUSED: &str = "com.microsoft";

#[derive(Message)]
struct Model {
    #[prost(int64, tag = "1")]
    ir_version: i64,
    #[prost(message, optional, tag = "7")]
    graph: Option<Graph>,
    #[prost(message, repeated, tag = "8")]
    operator_sets: Vec<OperatorSet>,
}

#[derive(Message)]
struct OperatorSet {
    #[prost(string, tag = "1")]
    domain: String,
    #[prost(int64, tag = "2")]
    version: i64,
}

#[derive(Message)]
pub(super) struct Graph {
    #[prost(message, repeated, tag = "1")]
    nodes: Vec<Node>,
    #[prost(string, tag = "2")]
    name: String,
    #[prost(message, repeated, tag = "5")]
    constants: Vec<Tensor>,
    #[prost(message, repeated, tag = "11")]
    inputs: Vec<Value>,
    #[prost(message, repeated, tag = "12")]
    outputs: Vec<Value>,
}

#[derive(Message)]
struct Node {
    #[prost(string, repeated, tag = "1")]
    inputs: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    outputs: Vec<String>,
    #[prost(string, tag = "4")]
    operator: String,
    #[prost(message, repeated, tag = "5")]
    attributes: Vec<Attribute>,
    #[prost(string, tag = "7")]
    domain: String,
}

#[derive(Message)]
pub(super) struct Attribute {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(float, optional, tag = "2")]
    float: Option<f32>,
    #[prost(int64, optional, tag = "3")]
    integer: Option<i64>,
    #[prost(int32, tag = "20")]
    kind: i32,
}

#[derive(Message)]
struct Tensor {
    #[prost(int64, repeated, tag = "1")]
    shape: Vec<i64>,
    #[prost(int32, tag = "2")]
    element: i32,
    #[prost(string, tag = "8")]
    name: String,
    #[prost(bytes = "vec", tag = "9")]
    data: Vec<u8>,
}

#[derive(Message)]
struct Value {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(message, optional, tag = "2")]
    kind: Option<ValueKind>,
}

#[derive(Message)]
struct ValueKind {
    #[prost(message, optional, tag = "1")]
    tensor: Option<TensorKind>,
}

#[derive(Message)]
struct TensorKind {
    #[prost(int32, tag = "1")]
    element: i32,
}

impl Attribute {
    pub fn of_float(name: &str, value: f32) -> Self {
        Self { name: name.to_owned(), float: Some(value), integer: None, kind: 1 }
    }

    pub fn of_integer(name: &str, value: i64) -> Self {
        Self { name: name.to_owned(), float: None, integer: Some(value), kind: 2 }
    }
}

fn value(name: &str, element: i32) -> Value {
    Value { name: name.to_owned(), kind: Some(ValueKind { tensor: Some(TensorKind { element }) }) }
}

/// Each method returns the name of the value that it adds.
impl Graph {
    pub fn input(&mut self, name: &str, element: i32) -> String {
        self.inputs.push(value(name, element));
        name.to_owned()
    }

    pub fn constant(&mut self, element: i32, shape: &[usize], data: &[u8]) -> String {
        let name = format!("constant{}", self.constants.len());
        let shape = shape.iter().map(|&size| size as i64).collect();
        self.constants.push(Tensor { shape, element, name: name.clone(), data: data.to_vec() });
        name
    }

    pub fn apply(
        &mut self,
        domain: &str,
        operator: &str,
        inputs: &[&str],
        attribute: Option<Attribute>,
    ) -> String {
        let name = format!("value{}", self.nodes.len());
        let mut outputs = vec![name.clone()];
        // The runtime aborts if this operator's second output, which is optional, is left out.
        outputs.extend((operator == "EmbedLayerNormalization").then(|| format!("{name}_mask")));
        self.nodes.push(Node {
            inputs: inputs.iter().map(|&input| input.to_owned()).collect(),
            outputs,
            operator: operator.to_owned(),
            attributes: attribute.into_iter().collect(),
            domain: domain.to_owned(),
        });
        name
    }

    /// The bytes of a model file.
    pub fn finish(mut self, output: &str) -> Vec<u8> {
        self.name = "model".to_owned();
        self.outputs.push(value(output, FLOAT));
        let operator_sets = [("", 17), (FUSED, 1)]
            .map(|(domain, version)| OperatorSet { domain: domain.to_owned(), version });
        Model { ir_version: 8, graph: Some(self), operator_sets: operator_sets.into() }.encode_to_vec()
    }
}
